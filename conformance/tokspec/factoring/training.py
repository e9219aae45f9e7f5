"""Marian's training options for factored vocabularies, and the combinations that it aborts on."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from tokspec_reference.errors import TokspecError

LEMMA_DEPENDENCIES = (
    "soft-transformer-layer",
    "hard-transformer-layer",
    "lemma-dependent-bias",
    "re-embedding",
)


class Side(NamedTuple):
    """The vocabulary of the source or of the target."""

    path: str
    lemmas: int
    factors: int | None
    """None unless it is a .fsv file."""


@dataclass(frozen=True)
class Training:
    source: Side
    target: Side
    tied: bool = False
    factors_combine: str = "sum"
    factors_dim_emb: int | None = None
    lemma_dependency: str | None = None
    lemma_dim_emb: int | None = None

    def config(self) -> dict[str, Any]:
        """What `marian train --config` reads."""
        if refusal := self._refusal():
            raise TokspecError(f"Marian would refuse these options: {refusal}")
        chosen = {
            "relative-paths": True,
            "vocabs": [self.source.path, self.target.path],
            "factors-combine": self.factors_combine,
            "factors-dim-emb": self.factors_dim_emb,
            "lemma-dependency": self.lemma_dependency,
            "lemma-dim-emb": self.lemma_dim_emb,
            "tied-embeddings-all": self.tied,
        }
        return {key: value for key, value in chosen.items() if value}

    def notes(self) -> list[str]:
        concatenates = self.factors_combine == "concat"
        notes = {
            "With concat, --dim-emb plus factors-dim-emb must divide by --transformer-heads.": concatenates,
            "Marian ignores factors-dim-emb without concat.": self.factors_dim_emb and not concatenates,
            "concat has no effect, because the source has no factors.": concatenates
            and not self.source.factors,
            "lemma-dependency has no effect, because the target has no factors.": (
                self.lemma_dependency and self.target.factors is None
            ),
        }
        return [note for note, applies in notes.items() if applies]

    def _refusal(self) -> str | None:
        concatenates, target_has_factors = self.factors_combine == "concat", self.target.factors is not None
        if concatenates and target_has_factors:
            return "concat is for the source side only, and the target's vocabulary is a .fsv file. Use sum."
        if concatenates and not self.factors_dim_emb:
            return "concat needs a size. Add factors-dim-emb=N."
        if self.lemma_dependency == "re-embedding" and not self.lemma_dim_emb:
            return "re-embedding needs a size. Add lemma-dim-emb=N."
        if self.lemma_dim_emb and not target_has_factors:
            return "lemma-dim-emb needs factors on the target side. Remove it."
        rows = [s.lemmas + (0 if concatenates else s.factors or 0) for s in (self.source, self.target)]
        if self.tied and rows[0] != rows[1]:
            return (
                f"tied embeddings need equal rows, and the two sides have {rows[0]:,} and {rows[1]:,}. "
                "Give both sides as many lemmas, and use dummy=FILE or factors-combine=concat."
            )
        return None
