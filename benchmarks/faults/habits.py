"""A second set of faults: habits of other languages, fast paths and shortcuts, after public bug reports.

They were designed apart from the generators and the diagnosis, mostly for specs that the first set leaves out.
"""

import re
import unicodedata
from functools import reduce

import regex

from tokspec_reference.unicode.charset import CharSet

from .planted import CUTTING, SPACES, Fault, setting
from .ports import unicode_set
from .staged import ScoredBpePort, StagedPort, hand_bpe, hand_viterbi, hand_wordpiece, merge_pairs


def faults_of(spec, rows, port=StagedPort):
    return [
        Fault(name, port, spec, plant, cause, tuple(also_true)) for name, plant, cause, *also_true in rows
    ]


def split_steps(port):
    return port.file["pre_tokenizer"]["pretokenizers"]


def edit(old, new, step=0):
    def plant(port):
        pattern = split_steps(port)[step]["pattern"]
        assert old in pattern["Regex"], old
        pattern["Regex"] = pattern["Regex"].replace(old, new)

    return plant


def spelled(members):
    return "[" + "".join(f"\\x{{{low:X}}}-\\x{{{high:X}}}" for low, high in members.ranges) + "]"


def spaces_are(members):
    def plant(port):
        edit(r"\s", spelled(members))(port)
        edit(r"\S", f"[^{spelled(members)}]")(port)

    return plant


def rewriting(old, new):
    return setting(before=lambda text: re.sub(old, new, text))


def stage(name, make):
    """Replaces a stage with what `make` makes of the port."""
    return lambda port: setattr(port, name, make(port))


def without_merges(unwanted):
    def plant(port):
        port.model["merges"] = [pair for pair in merge_pairs(port.model) if not unwanted(pair)]

    return plant


def llama3_faults(spec="llama3"):
    def long_pieces_tie_right(port):
        slow = hand_bpe(port, tie=-1)
        return lambda piece: slow(piece) if len(piece) > 200 else port.right_word(piece)

    def cuts_long_pieces(port):
        return lambda piece: [
            n for at in range(0, len(piece), 256) for n in port.right_word(piece[at : at + 256])
        ]

    def java_hash(piece):
        return reduce(lambda total, character: (31 * total + ord(character)) % 2**32, piece, 0)

    def cut_at_spaces(text):
        return re.findall(r"(?s).{1,4096}\Z|.{1,4095} |.{4096}", text)

    mixed_case = "(?:'s|'t|'re|'ve|'m|'ll|'d|'S|'T|'RE|'VE|'M|'LL|'D|'ſ)"
    nul = "Ā"  # As byte-level vocabularies spell it.
    return faults_of(
        spec,
        [
            ("go-spaces", spaces_are(CharSet.of(" \t\n\f\r")), None, "white-space", "character-class"),
            ("no-mixed-case-contractions", edit("(?i:'s|'t|'re|'ve|'m|'ll|'d)", mixed_case), None, *CUTTING),
            ("unicode-newlines", edit(r"\r\n", r"\r\n\x{85}\x{2028}\x{2029}"), None, *CUTTING),
            ("digits-counted-in-utf-16", edit(r"\p{N}{1,3}", _DIGITS_IN_UNITS), None, *CUTTING),
            ("gives-back-only-a-space", edit(r"\s+(?!\S)", r"\s+(?= \S)"), None, *CUTTING),
            (
                "no-whole-piece-lookup",
                lambda port: port.model.update(ignore_merges=False),
                "whole-piece-lookup",
            ),
            ("long-pieces-tie-right", stage("word", long_pieces_tie_right), None),
            ("pieces-cut-at-256-bytes", stage("word", cuts_long_pieces), None),
            ("cache-keyed-by-hash-code", setting(key=java_hash), None, "inconsistent"),
            (
                "cache-key-padded-with-zeros",
                setting(key=lambda piece: piece.ljust(8, nul)),
                None,
                "inconsistent",
            ),
            (
                "cache-key-of-32-bytes",
                setting(key=lambda piece: (piece[:32], len(piece))),
                None,
                "inconsistent",
            ),
            ("chunks-end-after-a-space", setting(parts=cut_at_spaces), None),
        ],
    )


_DIGITS_IN_UNITS = r"{0}{1}|{1}{0}?|{0}{{1,3}}".format(
    r"[\p{N}&&[\x{0}-\x{FFFF}]]", r"[\p{N}&&[\x{10000}-\x{10FFFF}]]"
)


def qwen3_faults(spec="qwen3"):
    def quick_check(port):
        return lambda text: port.right_normalize(text) if re.search("[\u0300-\u036f]", text) else text

    def no_hangul(port):
        return lambda text: "".join(map(port.right_normalize, re.split("([\u1100-\u11ff])", text)))

    def stream_safe(port):
        marks = regex.compile(r"\P{ccc=0}{30}(?=\P{ccc=0})")
        return lambda text: port.right_normalize(marks.sub("\\g<0>\u034f", text))

    def normalizes_first(port):
        return port.right_normalize

    def only_bars(port):
        port.added = {text: token for text, token in port.added.items() if text.startswith("<|")}

    java = SPACES - CharSet.of("\x85\xa0\u2007\u202f") | CharSet([(0x1C, 0x1F)])
    return faults_of(
        spec,
        [
            ("java-spaces", spaces_are(java), None, "white-space", "character-class"),
            ("nfc-only-after-latin-marks", stage("normalize", quick_check), None, "normalization"),
            ("nfc-without-hangul", stage("normalize", no_hangul), None, "normalization"),
            ("stream-safe-nfc", stage("normalize", stream_safe), None, "normalization"),
            ("normalizes-before-added-tokens", stage("before", normalizes_first), "token-options"),
            ("drops-replacement-character", rewriting("\ufffd", ""), "normalization"),
            ("hash-merges-are-comments", without_merges(lambda pair: pair[0].startswith("#")), None),
            ("stale-heap-entries", stage("word", lambda port: hand_bpe(port, checks_right=False)), None),
            ("at-most-1000-merges", stage("word", lambda port: hand_bpe(port, most_merges=1_000)), None),
            ("only-tokens-with-bars", only_bars, "special-token"),
        ],
    )


def deepseek_faults(spec="deepseek-v3"):
    def one_alternation(port):
        steps = split_steps(port)
        steps[2]["pattern"]["Regex"] = "|".join(step["pattern"]["Regex"] for step in steps[:3])
        del steps[:2]

    def first_512_added(port):
        port.added = dict(list(port.added.items())[:512])

    return faults_of(
        spec,
        [
            ("han-to-9fff", edit("龥", "鿿", step=1), None, *CUTTING),
            ("one-alternation", one_alternation, None, "split-step", *CUTTING),
            ("any-letter-after-punctuation", edit("[A-Za-z]+", r"\p{L}+", step=2), "pattern", *CUTTING),
            (
                "drops-unmatched",
                lambda p: split_steps(p)[2].update(behavior="Removed", invert=True),
                "unmatched-text",
            ),
            ("512-added-tokens", first_512_added, "special-token"),
        ],
    )


def tekken_faults(spec="tekken"):
    return faults_of(
        spec,
        [
            ("no-slash-after-punctuation", edit(r"[\r\n/]", r"[\r\n]"), "pattern", "character-class"),
            ("titlecase-is-not-upper", edit(r"\p{Lt}", ""), "pattern", "character-class"),
            ("no-enclosing-marks", edit(r"\p{M}", r"\p{Mn}\p{Mc}"), None, "pattern", "character-class"),
            ("lone-cr-to-lf", rewriting(r"\r(?!\n)", "\n"), None, "normalization", "spaces"),
            ("bos-not-repeated", setting(after=_one_bos), None),
        ],
    )


def _one_bos(ids, mode):
    return ids[1:] if mode == "framed" and ids[:2] == [1, 1] else ids


def smollm2_faults(spec="smollm2"):
    def ascii_digits(port):
        digit = {"type": "Split", "pattern": {"Regex": "[0-9]"}, "behavior": "Isolated", "invert": False}
        split_steps(port)[0] = digit

    def no_restart(text, finder):
        """A trie walk that, on a mismatch, does not try the character again from the root."""
        parts = finder.split(text)
        for index in range(len(parts) - 2, 0, -2):
            if parts[index - 1].endswith("<"):
                parts[index - 1 : index + 2] = ["".join(parts[index - 1 : index + 2])]
        return parts

    def first_of_each(text, finder):
        parts = finder.split(text)
        for index in range(len(parts) - 2, 0, -2):
            if parts[index] in parts[1:index:2]:
                parts[index - 1 : index + 2] = ["".join(parts[index - 1 : index + 2])]
        return parts

    def blank_parts_dropped(text, finder):
        parts = finder.split(text)
        return [part if len(parts) == 1 or part.strip(" \n") else "" for part in parts]

    def object_as_cache(port):
        inherited = {"constructor", "toString", "valueOf", "hasOwnProperty"}
        return lambda piece: [] if piece in inherited else port.right_word(piece)

    return faults_of(
        spec,
        [
            ("no-digit-step", lambda port: split_steps(port).pop(0), "split-step", "digit-group"),
            ("ascii-digit-step", ascii_digits, None, *CUTTING),
            ("missing-bytes-are-zero", lambda p: p.model.update(unk_token="<|endoftext|>"), "unknown-input"),
            ("trie-does-not-restart", setting(find=no_restart), None),
            ("first-of-each-token", setting(find=first_of_each), None),
            ("blank-between-tokens-dropped", setting(find=blank_parts_dropped), None),
            ("object-as-cache", stage("word", object_as_cache), None),
            ("last-merge-lost", lambda port: port.model["merges"].pop(), None),
        ],
    )


def scored_bpe_faults(spec="mistral-v1"):
    def surrogates(part):
        units = part.encode("utf-16-le")
        halves = (chr(int.from_bytes(units[at : at + 2], "little")) for at in range(0, len(units), 2))
        return "".join(halves).encode(errors="surrogatepass")

    def byte_names(port):
        port.ranks |= {token: 0 for token in port.ids if token.startswith("<0x")}
        port.symbols = re.compile("(?s)<0x[0-9A-F]{2}>|.").findall

    def canonical_keys(port):
        first = {}
        for token in port.ranks:
            port.ids[token] = first.setdefault(unicodedata.normalize("NFD", token), port.ids[token])

    rows = [
        ("fallback-by-utf-16-unit", setting(spelled=surrogates), None),
        ("byte-names-in-text", byte_names, None),
        ("graphemes-as-symbols", setting(symbols=regex.compile(r"\X").findall), None),
        ("equivalent-strings-are-one-key", canonical_keys, None, "normalization"),
        (
            "no-prefix-before-a-space",
            setting(prefixed=lambda t: t if t[0] in " ▁" else " " + t),
            "prefix-space",
        ),
    ]
    return faults_of(spec, rows, ScoredBpePort)


def unigram_faults(spec="xlm-roberta"):
    def viterbi(**slips):
        return stage("word", lambda port: hand_viterbi(port, **slips))

    def by_character(port):
        return lambda text: "".join(map(port.right_normalize, text))

    def six_digits(port):
        for entry in port.model["vocab"]:
            entry[1] = float(f"{entry[1]:.6g}")

    def unfused(port):
        known = {text for text, _ in port.model["vocab"]}

        def word(piece):
            ids = []
            for token in port.right_tokens(piece):
                ids += [token.id] * (
                    1 if token.value in known else len(re.findall("(?s)<unk>|.", token.value))
                )
            return ids

        return word

    return faults_of(
        spec,
        [
            ("later-path-wins-ties", viterbi(later_wins=True), "merge-ties", "score-precision"),
            (
                "pieces-of-32-bytes",
                viterbi(fits=lambda token: len(token.encode()) <= 32),
                None,
                "score-precision",
            ),
            ("exact-scores", viterbi(), "score-precision"),
            ("scores-from-the-vocab-file", six_digits, None, "score-precision"),
            ("unknowns-not-fused", stage("word", unfused), "unknown-input"),
            ("map-by-character", stage("normalize", by_character), None, "character-map", "normalization"),
            ("nfkc-for-the-map", lambda port: port.file.update(normalizer={"type": "NFKC"}), "normalization"),
        ],
    )


def wordpiece_faults(spec="bert-base-uncased"):
    def wordpiece(**slips):
        return stage("word", lambda port: hand_wordpiece(port, **slips))

    def then(change):
        return stage("normalize", lambda port: lambda text: change(port.right_normalize(text)))

    def removing(members):
        found = re.compile(members.as_class())
        return lambda text: found.sub("", text)

    rewritten = "normalization", "character-class"
    return faults_of(
        spec,
        [
            ("word-limit-in-bytes", wordpiece(length=lambda piece: len(piece.encode())), None),
            ("subwords-of-16", wordpiece(longest=16), None),
            ("known-start-is-kept", wordpiece(keeps_start=True), None),
            ("strips-every-mark", then(removing(unicode_set("Mc", "Me", version="8.0"))), *rewritten),
            ("recomposes", then(lambda text: unicodedata.normalize("NFC", text)), "normalization"),
            ("case-folds", then(lambda text: text.replace("ß", "ss").replace("ς", "σ")), None, *rewritten),
            ("turkish-locale", rewriting("I", "ı"), None, *rewritten),
            ("extension-e-mended", rewriting("[\U0002b820-\U0002b91f]", r" \g<0> "), None, *rewritten),
            ("form-feed-is-a-space", rewriting("[\v\f]", " "), None, "spaces", *rewritten),
        ],
    )


def habit_faults():
    return [
        *llama3_faults(),
        *qwen3_faults(),
        *deepseek_faults(),
        *tekken_faults(),
        *smollm2_faults(),
        *scored_bpe_faults(),
        *unigram_faults(),
        *wordpiece_faults(),
    ]
