"""Which lemma each of a model's tokens is, and which groups it has."""

from collections.abc import Callable
from functools import cache

from tokspec_reference.added_tokens import added_tokens
from tokspec_reference.byte_display import ALPHABET, displayed_bytes
from tokspec_reference.factors.escaping import escape_lemma
from tokspec_reference.factors.scheme import Scheme
from tokspec_reference.factors.table import END, MAX_INDEX_SPACE, UNKNOWN, FactorTable
from tokspec_reference.vocabulary.fsv import BYTE_TOKENS, FactoredVocabulary
from tokspec_reference.vocabulary.tables import Vocabulary

_BYTES = {token: bytes([byte]) for byte, token in enumerate(BYTE_TOKENS)}


class Lemmas:
    """A .fsv file says all this itself. From any other vocabulary it is worked out."""

    def __init__(self, scheme: Scheme, vocabulary: Vocabulary) -> None:
        self._scheme, self._model = scheme, scheme.spec["model"]
        self._prefix, self._suffix = (
            self._model.get(key, "") for key in ("continuation_prefix", "end_of_word")
        )
        self.character_maps = vocabulary.character_maps
        added = added_tokens(scheme.spec)
        self._tokens = self._own_tokens(vocabulary) | {token.id: token.text for token in added}
        framing = [*scheme.spec["frame"]["before"], *scheme.spec["frame"]["after"]]
        self.bare = {token.id for token in added if token.special} | set(framing)
        """The model's ids that never take factors."""
        self.bare |= {n for n, kind in vocabulary.kinds.items() if kind in ("control", "unknown")}
        self.bare |= {self._model["unknown"]} if isinstance(self._model.get("unknown"), int) else set()
        self.could_be_cased: Callable[[int], bool] = cache(self._could_be_cased)
        if isinstance(vocabulary, FactoredVocabulary):
            scheme.check_against(vocabulary.table)
            self.table = vocabulary.table
            self.of_token = {number: number for number in range(len(self.table.lemmas))}
            """The lemma of each of the model's ids."""
        else:
            self.table, self.of_token = self._derive()
        for number in sorted(self.bare | self._tokens.keys()):
            if number not in self.of_token or (number in self.bare and self._has_factors(number)):
                fix = "Special, frame and unknown ids number the model's tokens, before factors are added."
                raise scheme.spec.error(("factors",), f"token {number} is no lemma without factors. {fix}")

    def unmarked(self, token: str) -> str:
        """A token without the marks by which a model tells where in a piece it stands."""
        return (token.removeprefix(self._prefix) or token).removesuffix(self._suffix)

    def _has_factors(self, number: int) -> bool:
        return any(self.table.carried[self.of_token[number]])

    def _own_tokens(self, vocabulary: Vocabulary) -> dict[int, str]:
        if self._model["kind"] != "identity":
            return vocabulary.tokens
        if self._model["units"] != "bytes":
            raise self._scheme.spec.error(
                ("model",), "factors need a table of tokens, and this model has none"
            )
        return dict(enumerate(ALPHABET))

    def _could_be_cased(self, number: int) -> bool:
        """Whether a token holds a cased letter or part of a character, or stands for unknown text."""
        if number in self.bare:
            return True
        token = self.unmarked(self._tokens[number])
        if token[-1:].islower() and token[-1].isascii():  # Most tokens, and the same in every alphabet.
            return True
        data = displayed_bytes(token) if self._model["units"] == "bytes" else token.encode()
        text = (_BYTES.get(token, data) if self._model.get("byte_fallback") else data).decode(
            errors="replace"
        )
        return "\ufffd" in text or self._scheme.casing.has_small_letter(text)

    def _derive(self) -> tuple[FactorTable, dict[int, int]]:
        scheme = self._scheme
        scheme.check_names()
        taken = {END, UNKNOWN, *(factor for group in scheme.groups for factor in group.factors)}
        none = (False,) * len(scheme.groups)
        exempt = {lemma for group in scheme.declared for lemma in group.get("without", ())}

        @cache
        def flags(is_cased: bool, exempt_lemma: str | None) -> tuple[bool, ...]:
            return tuple(
                exempt_lemma not in group.get("without", ()) and (is_cased or group.get("lemmas") != "cased")
                for group in scheme.declared
            )

        carried, names = {END: none, UNKNOWN: none}, {}
        for number, token in sorted(self._tokens.items()):
            if number in self.bare or not token:
                name = token if token in (END, UNKNOWN) else escape_lemma(token, taken)
                name = UNKNOWN if number == self._model.get("unknown") or not token else name
                carried.setdefault(name, none)
            else:
                name = escape_lemma(token, taken)
                carried.setdefault(
                    name, flags(self._could_be_cased(number), name if name in exempt else None)
                )
            names[number] = name
        table = FactorTable(scheme.groups, list(carried), list(carried.values()))
        if table.index_space > MAX_INDEX_SPACE:
            fault = f"lemmas and factors span {table.index_space:,} ids, and Marian's ids have 32 bits"
            raise scheme.spec.error(("factors",), f"{fault}. Use fewer factors or a smaller vocabulary.")
        return table, {number: table.numbers[name] for number, name in names.items()}
