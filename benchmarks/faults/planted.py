"""The faults. Each names the cause that it must get, if one field describes it, and others that are true of it."""

import random
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import regex

from tokspec_reference.unicode.charset import CharSet

from .ports import CL100K, GPT2, O200K, JsonPort, PiecesPort, RanksPort, unicode_set

CUTTING = ("pattern", "contraction-list", "contraction-case", "digit-group", "anchors", "character-class")
CUTTING += ("unmatched-text", "counted-possessive")


@dataclass(frozen=True)
class Fault:
    name: str
    port: type
    spec: str
    plant: Callable
    cause: str | None = None
    also_true: tuple = ()

    def build(self):
        port = self.port(self.spec)
        self.plant(port)
        port.build()
        return port


def setting(**attributes):
    return lambda port: vars(port).update(attributes)


def edit(old, new):
    def plant(port):
        assert old in port.pattern, old
        port.pattern = port.pattern.replace(old, new)

    return plant


def reclass(name, members):
    return lambda port: port.reclass(name, members)


def at_version(version):
    def plant(port):
        for name in set(re.findall(r"\\p\{(\w+)\}", port.pattern)):
            port.reclass(rf"\p{{{name}}}", unicode_set(name, version=version))

    return plant


def chunked(size):
    return setting(parts=lambda text: [text[n : n + size] for n in range(0, len(text), size)])


def normalized(form):
    return setting(before=lambda text: unicodedata.normalize(form, text))


LETTERS, NUMBERS, SPACES = unicode_set("L"), unicode_set("N"), unicode_set("White_Space")
UPPER_PLANES = CharSet([(0x10000, 0x10FFFF)])


def ranks_faults(spec):
    def drop_token(share):
        def plant(port):
            tokens = [token for token in port.ranks if len(token) > 1]
            del port.ranks[tokens[int(share * len(tokens))]]

        return plant

    def swap_ids(port):
        first, second = list(port.ranks)[-300:-298]
        port.ranks[first], port.ranks[second] = port.ranks[second], port.ranks[first]

    def shorter_tokens(port):
        longest = sorted(map(len, port.ranks))[-3]
        port.ranks = {token: rank for token, rank in port.ranks.items() if len(token) < longest}

    yield from (
        Fault(name, RanksPort, spec, plant, cause, tuple(also_true))
        for name, plant, cause, *also_true in [
            ("digits-by-2", edit("{1,3}", "{1,2}"), "digit-group"),
            ("digits-by-4", edit("{1,3}", "{1,4}"), "digit-group"),
            ("digits-uncapped", edit("{1,3}", "+"), "digit-group"),
            ("digits-from-the-right", edit(r"\p{N}{1,3}", r"\p{N}{1,3}(?=(?:\p{N}{3})*(?!\p{N}))"), None),
            ("digits-take-a-space", edit(r"|\p{N}{", r"| ?\p{N}{"), "pattern"),
            ("contractions-cased", edit("(?i:", "(?:"), "contraction-case"),
            ("no-ve", edit("|'ve", ""), "contraction-list"),
            ("no-d", edit("|'d", ""), "contraction-list"),
            ("no-ll", edit("|'ll", ""), "contraction-list"),
            ("extra-n", edit("|'d", "|'d|'n"), "contraction-list"),
            (
                "curly-contractions",
                edit("(?i:'s|'t|'re|'ve|'m|'ll|'d)", "(?i:['’](?:s|t|re|ve|m|ll|d))"),
                "contraction-list",
            ),
            ("ascii-folding", edit("(?i:'s|", "'[sS]|(?i:"), "case-folding"),
            ("whole-word-contractions", edit("|'d)", r"|'d)(?!\p{L})"), None, "contraction-list"),
            ("prefix-is-a-space", edit(r"[^\r\n\p{L}\p{N}]?", " ?"), "pattern"),
            ("prefix-takes-cr", edit(r"[^\r\n\p{L}", r"[^\n\p{L}"), "pattern"),
            ("prefix-skips-tab", edit(r"[^\r\n\p{L}", r"[^\t\r\n\p{L}"), None, "pattern", "character-class"),
            ("no-newlines-after-punctuation", edit(r"+[\r\n]*", "+"), "pattern"),
            ("one-newline-after-punctuation", edit(r"+[\r\n]*", r"+[\r\n]?"), "pattern"),
            ("no-lookahead", edit(r"|\s+(?!\S)|\s", r"|\s+"), "pattern"),
            ("no-newline-branch", edit(r"|\s*[\r\n]", ""), "pattern"),
            ("cr-is-no-newline", edit(r"\r\n", r"\n"), "pattern", "character-class"),
            ("letters-capped", edit(r"?\p{L}+", r"?\p{L}{1,30}"), None),
            ("spaces-capped", edit(r"\s+(?!\S)", r"\s{1,64}(?!\S)"), None),
            ("punctuation-capped", edit(r"\p{N}]+[", r"\p{N}]{1,16}["), None),
            ("gpt2-pattern", setting(pattern=GPT2), "pattern", *CUTTING),
            ("o200k-pattern", setting(pattern=O200K), "pattern", *CUTTING),
            *(
                (f"unicode-{v}", at_version(v), "unicode-version")
                for v in ("9.0", "13.0", "15.0", "15.1", "17.0")
            ),
            (
                "javascript-spaces",
                reclass(r"\s", SPACES - CharSet.of("\x85") | CharSet.of("\ufeff")),
                "white-space",
            ),
            ("python-spaces", reclass(r"\s", SPACES | CharSet([(0x1C, 0x1F)])), "white-space"),
            ("ascii-spaces", reclass(r"\s", CharSet.of(" \t\n\v\f\r")), "white-space"),
            ("no-vertical-tab", reclass(r"\s", SPACES - CharSet.of("\v")), "character-class"),
            ("zero-width-space", reclass(r"\s", SPACES | CharSet.of("\u200b")), "character-class"),
            ("no-ideographic-space", reclass(r"\s", SPACES - CharSet.of("\u3000")), "character-class"),
            (
                "marks-are-letters",
                reclass(r"\p{L}", unicode_set("L", "M")),
                None,
                "pattern",
                "character-class",
            ),
            ("no-modifier-letters", reclass(r"\p{L}", LETTERS - unicode_set("Lm")), "character-class"),
            ("no-titlecase", reclass(r"\p{L}", LETTERS - unicode_set("Lt")), "character-class"),
            (
                "underscore-is-a-letter",
                reclass(r"\p{L}", LETTERS | CharSet.of("_")),
                None,
                "character-class",
                "pattern",
            ),
            ("times-is-a-letter", reclass(r"\p{L}", LETTERS | CharSet.of("×")), "character-class"),
            ("basic-plane-letters", reclass(r"\p{L}", LETTERS - UPPER_PLANES), "character-class"),
            ("range-end-off-by-one", reclass(r"\p{L}", LETTERS - CharSet.of("\ud7a3")), "character-class"),
            (
                "decimal-numbers-only",
                reclass(r"\p{N}", unicode_set("Nd")),
                None,
                "pattern",
                "character-class",
            ),
            ("no-letter-numbers", reclass(r"\p{N}", NUMBERS - unicode_set("Nl")), "character-class"),
            ("nfc", normalized("NFC"), "normalization"),
            ("nfkc", normalized("NFKC"), "normalization"),
            ("crlf", setting(before=lambda text: text.replace("\r\n", "\n")), "normalization"),
            ("strips-bom", setting(before=lambda text: text.removeprefix("\ufeff")), "normalization"),
            ("stops-at-nul", setting(before=lambda text: text.partition("\0")[0]), "normalization"),
            ("strips-final-newline", setting(before=lambda text: text.removesuffix("\n")), None, "spaces"),
            ("prefix-space", setting(before=lambda text: text and " " + text), None, "prefix-space"),
            (
                "line-by-line",
                setting(parts=lambda text: re.findall(r"[^\n]*\n?", text)),
                None,
                "pattern",
                "split-step",
            ),
            ("chunks-of-512", chunked(512), None),
            ("chunks-of-65536", chunked(65_536), None),
            ("chunks-of-400000", chunked(400_000), None),
            ("truncates", setting(after=lambda ids, _: ids[:8_192]), None),
            (
                "rightmost-ties",
                setting(choose=lambda pairs: min(pairs, key=lambda p: (p[0], -p[1]))),
                "merge-ties",
            ),
            ("first-pair-merges", setting(choose=lambda pairs: pairs[0]), None),
            (
                "sixteen-bit-ranks",
                setting(choose=lambda pairs: min(pairs, key=lambda p: (p[0] % 65_536, p[1]))),
                None,
            ),
            ("missing-early-token", drop_token(0.01), None),
            ("missing-late-token", drop_token(0.93), None),
            ("two-ids-swapped", swap_ids, None),
            ("longest-tokens-missing", shorter_tokens, None),
            ("special-in-plain", setting(mode_used=lambda _: "special"), "special-in-plain"),
            ("special-never", setting(mode_used=lambda _: "plain"), "special-token"),
            ("special-id", lambda port: port.special.update({"<|endoftext|>": 999_999}), "special-token"),
            ("special-missing", lambda port: port.special.popitem(), "special-token"),
            ("adds-bos", setting(after=lambda ids, _: [1, *ids]), "frame"),
            ("ids-shifted", setting(after=lambda ids, _: [number + 1 for number in ids]), "wrong-vocabulary"),
        ]
    )


def pattern_mutants(spec, pattern, count):
    """Seeded slips of one element of the pattern."""
    import tiktoken

    chooser, seen = random.Random(spec), {pattern}
    elements = re.findall(r"\\p\{\w+\}|\\.|\{\d,\d\}|\(\?(?:i:|!)|.", pattern)
    others = [
        "",
        "",
        "",
        "+",
        "*",
        "?",
        " ",
        r"\s",
        r"\S",
        r"\n",
        r"\t",
        r"\p{N}",
        r"\p{L}",
        r"\p{Lu}",
        r"\p{P}",
        "{1,2}",
    ]
    while len(seen) <= count:
        index = chooser.randrange(len(elements))
        new = chooser.choice([chooser.choice(others), elements[index] + chooser.choice(others)])
        mutant = "".join([*elements[:index], new, *elements[index + 1 :]])
        try:
            bytes_only = {bytes([byte]): byte for byte in range(256)}
            tiktoken.Encoding("", pat_str=mutant, mergeable_ranks=bytes_only, special_tokens={})
            matches_nothing = regex.search(f"^(?:{mutant})$", "")
        except Exception:
            continue
        if mutant not in seen and not matches_nothing:
            seen.add(mutant)
            yield Fault(f"mutant-{len(seen) - 1}", RanksPort, spec, setting(pattern=mutant), None, CUTTING)


def merge_list_faults(spec):
    def swap_merges(seed):
        def plant(port):
            merges, chooser = port.model["merges"], random.Random(seed)
            index = chooser.randrange(len(merges) // 2)
            merges.insert(index + len(merges) // 5, merges.pop(index))

        return plant

    def drop_merge(seed):
        return lambda port: port.model["merges"].pop(random.Random(seed).randrange(len(port.model["merges"])))

    def added(**options):
        return lambda port: port.file["added_tokens"][0].update(options)

    for seed in range(5):
        yield Fault(f"merge-moved-{seed}", JsonPort, spec, swap_merges(seed))
        yield Fault(f"merge-missing-{seed}", JsonPort, spec, drop_merge(seed))
    yield Fault("lstrip", JsonPort, spec, added(lstrip=True), "token-options")
    yield Fault("rstrip", JsonPort, spec, added(rstrip=True), "token-options")
    yield Fault("single-word", JsonPort, spec, added(single_word=True), "token-options")


def wordpiece_faults(spec):
    def normalizer(**fields):
        return lambda port: port.file["normalizer"].update(fields)

    def model(**fields):
        return lambda port: port.model.update(fields)

    def spaced(characters):
        return setting(before=lambda text: re.sub(f"[{characters}]", r" \g<0> ", text))

    def drop_entry(prefix):
        return lambda port: port.model["vocab"].pop(
            [t for t in port.model["vocab"] if t.startswith(prefix)][-40]
        )

    yield from (
        Fault(name, JsonPort, spec, plant, cause, tuple(also_true))
        for name, plant, cause, *also_true in [
            ("keeps-accents", normalizer(strip_accents=False), "normalization"),
            ("keeps-case", normalizer(lowercase=False, strip_accents=True), "normalization"),
            ("keeps-controls", normalizer(clean_text=False), "normalization"),
            ("joins-han", normalizer(handle_chinese_chars=False), "normalization"),
            ("word-limit-200", model(max_input_chars_per_word=200), "word-length"),
            ("word-limit-99", model(max_input_chars_per_word=99), "word-length"),
            ("unknown-is-pad", model(unk_token="[PAD]"), "unknown-input"),
            ("no-continuation", model(continuing_subword_prefix=""), "word-marks"),
            (
                "no-punctuation-split",
                lambda port: port.file.update(pre_tokenizer={"type": "WhitespaceSplit"}),
                "split-step",
            ),
            ("kana-apart", spaced("ぁ-ヿ"), None, "character-class", "normalization"),
            ("symbols-apart", spaced("€£©"), None, "character-class", "normalization"),
            ("nfkc", normalized("NFKC"), "normalization"),
            (
                "final-sigma",
                setting(before=lambda text: re.sub(r"(?<=\w)Σ\b", "ς", text)),
                None,
                "normalization",
            ),
            ("missing-word", drop_entry("s"), None),
            ("missing-suffix", drop_entry("##"), None),
            ("no-sep", setting(after=lambda ids, mode: ids[:-1] if mode == "framed" else ids), "frame"),
            ("always-framed", setting(mode_used=lambda _: "framed"), "frame", "special-in-plain"),
            ("limit-512", setting(after=lambda ids, _: ids[:512]), None),
        ]
    )


def pieces_faults(spec, unigram):
    def normalizer(**fields):
        def plant(port):
            for name, value in fields.items():
                setattr(port.model.normalizer_spec, name, value)

        return plant

    def rescore(seed, change):
        def plant(port):
            ordinary = [piece for piece in port.model.pieces if piece.type == 1 and len(piece.piece) > 1]
            piece = random.Random(seed).choice(ordinary[: len(ordinary) // 3])
            piece.score += change

        return plant

    def unused(seed):
        def plant(port):
            random.Random(seed).choice(
                [p for p in port.model.pieces if p.type == 1 and len(p.piece) > 1]
            ).type = 5

        return plant

    def rounded(port):
        for piece in port.model.pieces:
            piece.score = round(piece.score, 2)

    faults = [
        ("no-dummy-prefix", normalizer(add_dummy_prefix=False), "prefix-space"),
        ("space-handling", normalizer(remove_extra_whitespaces=not unigram), None, "spaces"),
        (
            "word-by-word",
            setting(parts=lambda text: text.split(" ")),
            None,
            "spaces",
            "split-step",
            "score-precision",
        ),
        ("adds-eos", setting(after=lambda ids, _: [*ids, 1]), "frame"),
        *((f"unused-{seed}", unused(seed), None) for seed in range(2)),
        *(
            (f"score-{seed}", rescore(seed, (-1) ** seed * (1.0 if unigram else 3_000)), None)
            for seed in range(4)
        ),
    ]
    if unigram:
        faults += [
            ("no-character-map", normalizer(precompiled_charsmap=b""), "normalization"),
            ("rounded-scores", rounded, None),
            ("unknown-dropped", setting(after=lambda ids, _: [n for n in ids if n != 2]), "unknown-input"),
        ]
    else:
        faults += [
            ("nfc", normalized("NFC"), "normalization"),
            ("strips", setting(before=str.strip), "spaces"),
        ]
    yield from (
        Fault(name, PiecesPort, spec, plant, cause, tuple(also)) for name, plant, cause, *also in faults
    )


def all_faults():
    return [
        *ranks_faults("cl100k_base"),
        *pattern_mutants("cl100k_base", CL100K, 30),
        *pattern_mutants("o200k_base", O200K, 15),
        *merge_list_faults("gpt2"),
        *wordpiece_faults("bert-base-uncased"),
        *pieces_faults("t5", unigram=True),
        *pieces_faults("mistral-v1", unigram=False),
    ]
