"""Imports a random tokenizer and compares it with its engine. Gives what it used and what differs."""

from exactness.authorities import SentencePiece, Tokenizers, mismatches
from exactness.random_models import USER_DEFINED, write_model
from exactness.random_pipelines import ADDED, Pipeline
from exactness.samples import seeded_ids
from support import awkward_texts
from tokspec.sources.importing import import_tokenizer, movable_spec
from tokspec.sources.specs import open_source
from tokspec_adapters.importers.converting import Hints
from tokspec_adapters.spec_writer import spec_yaml


def pipeline_trial(seed, folder, count):
    pipeline = Pipeline(seed)
    pipeline.write(path := folder / "tokenizer.json")
    return pipeline.kinds, _compare(path, Tokenizers(path), awkward_texts(count, seed, ADDED), seed)


def model_trial(seed, folder, count):
    used = write_model(seed, path := folder / "tokenizer.model")
    texts = awkward_texts(count, seed, [*USER_DEFINED, "<s>", "<unk>", "<0x41>", " ", " "])
    return used, _compare(path, SentencePiece(path), texts, seed)


def _compare(path, authority, texts, seed):
    written = path.with_name("spec.yaml")
    written.write_text(
        spec_yaml(movable_spec(import_tokenizer(str(path), Hints()), written).written), "utf-8"
    )
    tokenizer = open_source(written).tokenizer
    texts = [*texts, "".join(texts[:20])]
    return list(mismatches(tokenizer, authority, texts, seeded_ids(tokenizer, len(texts) // 2, seed)))
