"""The ids that are not learned: the unknown token, special and added tokens, and byte tokens."""

from operator import attrgetter

from tokspec_reference.added_tokens import added_tokens
from tokspec_reference.spec import Fields, Spec
from tokspec_reference.vocabulary.tables import Kind, Vocabulary

UNKNOWN_TOKEN = "[UNK]"


class Reserved:
    """Special tokens come first in a vocabulary of characters, and follow a vocabulary of bytes."""

    def __init__(self, spec: Spec) -> None:
        model = spec["model"]
        self._tokens = sorted(added_tokens(spec), key=attrgetter("id"))
        self._old_texts = {token.id: token.text for token in self._tokens}
        self.first: dict[str, Kind] = {}
        if model["units"] == "characters":
            self.first |= {token.text: "control" for token in self._tokens if token.special}
        if isinstance(unknown := model["unknown"], int):
            named = (spec.get("fit") or {}).get("unknown_token", UNKNOWN_TOKEN)
            text = self._old_texts.setdefault(unknown, named)
            self.first = (
                self.first | {text: "unknown"} if text in self.first else {text: "unknown", **self.first}
            )
        if model["byte_fallback"]:
            self.first |= {f"<0x{byte:02X}>": "byte" for byte in range(256)}
        self.last = [token.text for token in self._tokens if token.text not in self.first]
        for side, ids in spec["frame"].items():
            if strangers := [number for number in ids if number not in self._old_texts]:
                fix = "so it has no place in a new vocabulary. List it under special_tokens."
                raise spec.error(("frame", side), f"{strangers[0]} is not the id of a special token, {fix}")

    def renumbered(self, fields: Fields, vocabulary: Vocabulary) -> Fields:
        """The fields with each id moved to its place in or after the new vocabulary."""
        by_text = {text: number for number, text in enumerate(self.first)}
        by_text |= {text: number for number, text in enumerate(self.last, len(vocabulary.ids))}
        moved = {old: by_text[text] for old, text in self._old_texts.items()}
        for key in ("special_tokens", "added_tokens"):
            for text, entry in fields.get(key, {}).items():
                is_long = isinstance(entry, dict)
                fields[key][text] = entry | {"id": moved[entry["id"]]} if is_long else by_text[text]
        for ids in fields.get("frame", {}).values():
            ids[:] = [moved[number] for number in ids]
        if isinstance(unknown := fields["model"].get("unknown"), int):
            fields["model"]["unknown"] = moved[unknown]
        return fields
