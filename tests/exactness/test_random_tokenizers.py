"""Random tokenizers are imported, written, read back and compared with their engine.

benchmarks/exactness.py runs the same trials on 500 of each.
"""

import pytest

from exactness.trials import model_trial, pipeline_trial


@pytest.mark.tokenizers_0
@pytest.mark.parametrize("seed", range(25))
def test_pipeline_of_tokenizers(seed, tmp_path):
    pytest.importorskip("tokenizers")
    assert pipeline_trial(seed, tmp_path, count=60)[1] == []


@pytest.mark.parametrize("seed", [*range(16), 103, 153])
def test_sentencepiece_model(seed, tmp_path):
    pytest.importorskip("sentencepiece")
    assert model_trial(seed, tmp_path, count=60)[1] == []
