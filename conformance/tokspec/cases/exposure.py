"""Contexts that make a character's class show in the ids, such as `X's` and `X123`."""

from functools import cache

from tokspec.cases.material import Material

# What goes before and after the character. The cheapest come first.
CONTEXTS = [
    *[("", "'s"), ("", "123"), (" ", ""), ("a", "b"), ("", "the"), ("  ", ""), ("  ", "a"), ("12", "34")],
    *[
        ("", "\n\n"),
        (" ", " a"),
        ("!", "the"),
        ("", ".a"),
        ("", "!\n"),
        ("a", "The"),
        ("A", "The"),
        ("a", ""),
    ],
    *[("A", "the"), ("'", ""), ("'", "a"), ("a'", "t"), ("\n", "\n"), ("!", "\n"), (".\n", ""), (" ", "\n")],
    *[("", " "), ("", "  a"), ("1", ""), ("", "s"), ("it", "s"), ("\n ", ""), ("\t", "a"), ("", "")],
]


class Exposure:
    def __init__(self, material: Material) -> None:
        self._material = material
        self._used = "".join(before + after for before, after in CONTEXTS)
        self.contexts_of_block = cache(self._contexts_of_block)

    def stand_ins(self) -> list[str]:
        """A character from each block, where there is one that no context holds."""
        found = (self._rare_member(index) for index in range(len(self._material.blocks)))
        return [character for character in found if character not in self._used]

    def pieces_if_read_as(self, text: str, character: str, like: str) -> list[str]:
        pieces = self._material.tokenizer.split(text.replace(character, like))
        return [piece.replace(like, character) for piece in pieces]

    def contexts(self, character: str) -> list[tuple[str, str]]:
        return self.contexts_of_block(ord(self._material.block_letters[ord(character)]))

    def _contexts_of_block(self, block: int) -> list[tuple[str, str]]:
        """The fewest contexts that tell the block from every other block that any context can."""
        character, material = self._rare_member(block), self._material
        tells: dict[tuple[str, str], set[str]] = {}
        for before, after in CONTEXTS:
            text = before + character + after
            usual = material.outcome(material.tokenizer.split(text))
            misread = ((like, self.pieces_if_read_as(text, character, like)) for like in self.stand_ins())
            tells[before, after] = {like for like, pieces in misread if material.outcome(pieces) != usual}
        # A normalizer may drop a character or turn it into a space, which shows between letters.
        chosen = [("a", "b")] if material.spec["normalize"] else []
        untold = set[str]().union(*tells.values()).difference(*(tells[context] for context in chosen))
        while untold:
            chosen.append(max(tells, key=lambda context: len(tells[context] & untold)))
            untold -= tells[chosen[-1]]
        return chosen or [("a", "b")]

    def _rare_member(self, block: int) -> str:
        """One that is in few tokens, so that what shows for it shows for the rest."""
        return chr(self._material.blocks[block].ranges[-1][1])
