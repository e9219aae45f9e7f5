"""The built-in adapters give an engine the right file, and report what it does and nothing else."""

import json
import shlex
import venv

import pytest

import tokspec
from support import awkward_texts, source
from tokspec.sources.specs import open_source
from tokspec_adapters.adapter import Job, built_in_adapters
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.preparing import choose_format, openai_encoding
from tokspec_adapters.protocol import Failure, MissingEngineError
from tokspec_adapters.session import Session
from tokspec_adapters.writers import write_as_written
from tokspec_reference.errors import UnsupportedError

# Without the characters on which the Unicode tables of engines differ.
TEXTS = [text for text in awkward_texts(600, seed=5) if max(text, default="") < "\u0250"]
TEXTS += [" long's  12345 é 低😀\n" * 50]


def pieces(engine, found):
    with Session(parse_engine(engine), found) as session:
        return session.ask("split", "plain", TEXTS)


@pytest.mark.tokenizers_1
@pytest.mark.parametrize("name", ["gpt2", "tiny-gpt2", "gpt2-pattern", "tiny-wordpiece", "bert-base-uncased"])
def test_tokenizers_shows_the_pieces_of_the_spec_even_after_normalizing(name):
    pytest.importorskip("tokenizers")
    assert pieces("tokenizers", source(name)) == list(map(source(name).tokenizer.split, TEXTS))


@pytest.mark.tokenizers_1
def test_the_file_and_not_the_spec_says_whether_pieces_are_written_as_bytes(tmp_path):
    pytest.importorskip("tokenizers")
    file = tmp_path / "tokenizer.json"
    file.write_bytes(write_as_written("tokenizer-json", source("tiny-gpt2").tokenizer))
    assert pieces(f"tokenizers:{file}", source("spaces")) == list(
        map(source("tiny-gpt2").tokenizer.split, TEXTS)
    )


@pytest.mark.tokenizers_0
@pytest.mark.parametrize("seed", range(8, 17))
def test_pieces_of_a_random_pipeline_mean_what_the_imported_spec_means(seed, tmp_path):
    pytest.importorskip("tokenizers")
    from exactness.random_pipelines import Pipeline

    Pipeline(seed).write(file := tmp_path / "tokenizer.json")
    found = open_source(file)
    for text, answer in zip(TEXTS, pieces("tokenizers", found), strict=True):
        is_left_out = isinstance(answer, Failure) and answer.kind == "unsupported"
        assert is_left_out or answer == found.tokenizer.split(text), text


@pytest.mark.tokenizers_1
def test_a_prefix_for_the_start_of_the_text_is_not_seen_where_stripping_moved_the_start(tmp_path):
    pytest.importorskip("tokenizers")
    fields = json.loads(write_as_written("tokenizer-json", source("tiny-sp-bpe").tokenizer))
    fields["normalizer"] = {"type": "Strip", "strip_left": True, "strip_right": True}
    fields["pre_tokenizer"] = {
        "type": "Metaspace",
        "replacement": "▁",
        "prepend_scheme": "first",
        "split": True,
    }
    (file := tmp_path / "tokenizer.json").write_text(json.dumps(fields))
    with Session(parse_engine("tokenizers"), open_source(file)) as session:
        plain, stripped = session.ask("split", "plain", ["a b", " a b"])
        [ids] = session.ask("encode", "plain", [" a b"])
    assert plain == ["▁a", "▁b"]
    tokens = source("tiny-sp-bpe").vocabulary.tokens
    assert isinstance(stripped, Failure) or "".join(stripped) == "".join(map(tokens.get, ids))


def test_engines_that_agree_get_no_finding_whatever_their_default_for_special_tokens():
    for module in ("tiktoken", "tokenizers", "sentencepiece"):
        pytest.importorskip(module)
    assert tokspec.check(
        "tiny-gpt2", ["tiktoken", "tokenizers"], depth="golden", require=["plain", "special"]
    )
    assert tokspec.check("tiny-sp-bpe", "sentencepiece", depth="golden", require="plain")


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    venv.create(folder := tmp_path_factory.mktemp("bare"), symlinks=True)
    return str(folder / "bin" / "python")


def test_a_worker_runs_without_the_dependencies_of_tokspec(bare_python):
    with Session(parse_engine("re", bare_python), source("gpt2-pattern")) as session:
        assert session.ask("split", "plain", ["it's"]) == [["it", "'s"]]


@pytest.mark.parametrize("name", [name for name, adapter in built_in_adapters().items() if adapter.package])
def test_a_missing_engine_says_how_to_install_it(name, bare_python, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NODE_PATH", raising=False)
    adapter = built_in_adapters()[name]
    client = "npm" if adapter.registry == "npm" else f"{shlex.quote(bare_python)} -m pip"
    with (
        pytest.raises(MissingEngineError) as raised,
        Session(parse_engine(name, bare_python), source("bytes")),
    ):
        pass
    assert f"{client} install {adapter.package}" in str(raised.value)


def test_an_npm_package_is_found_as_a_script_in_this_folder_would_find_it(tmp_path, monkeypatch):
    adapter = built_in_adapters()["js-tiktoken"]
    for place, version in (("project/node_modules", "2.0.0"), ("elsewhere", "1.0.0")):
        (folder := tmp_path / place / "js-tiktoken").mkdir(parents=True)
        (folder / "package.json").write_text(json.dumps({"version": version}))
    (tmp_path / "project/inner").mkdir()
    monkeypatch.setenv("NODE_PATH", str(tmp_path / "elsewhere"))
    for folder, version in (("project/inner", "2.0.0"), (".", "1.0.0")):
        monkeypatch.chdir(tmp_path / folder)
        session = Session(parse_engine("js-tiktoken"), source("bytes"))
        with pytest.raises(UnsupportedError, match="Cannot find module"), session:
            pass
        assert session.version == adapter.installed_version() == version


def test_without_node_that_is_what_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingEngineError, match=r"needs Node\.js"):
        parse_engine("js-tiktoken").start()


def test_the_format_of_the_users_file_is_told_by_its_content(tmp_path):
    ranks = tmp_path / "tokenizer.model"
    ranks.write_bytes(write_as_written("tiktoken", source("tiny-bpe").tokenizer))
    for file in (ranks, tmp_path):
        job = Job(source("tiny-bpe"), tmp_path, file)
        assert choose_format(job, "tokenizer-json", "sentencepiece", "tiktoken") == "tiktoken"


def test_a_name_alone_does_not_make_a_spec_one_of_openais_encodings():
    assert openai_encoding(open_source("cl100k_base").spec) == "cl100k_base"
    assert openai_encoding(source("tiny-bpe").spec.changed({"name": "cl100k_base"})) is None


def test_transformers_is_given_the_folder_that_the_spec_came_from(tmp_path):
    prepare = built_in_adapters()["transformers"].prepare
    (folder := tmp_path / "mine").mkdir()
    (folder / "tokenizer.json").write_bytes(write_as_written("tokenizer-json", source("tiny-gpt2").tokenizer))
    assert "without a model's settings" in prepare(Job(open_source(folder), tmp_path)).given
    (folder / "tokenizer_config.json").write_text("{}")
    assert prepare(Job(open_source(folder), tmp_path)).files["folder"].samefile(folder)


@pytest.mark.parametrize("name", ["tiny-gpt2", "tiny-sp-bpe", "tiny-unigram", "tiny-wordpiece"])
def test_a_written_gguf_holds_the_method_of_its_spec(name, tmp_path, monkeypatch):
    pytest.importorskip("gguf")
    monkeypatch.setenv("TOKSPEC_CACHE", str(tmp_path))
    original = source(name).tokenizer
    (file := tmp_path / "model.gguf").write_bytes(write_as_written("gguf", original))
    read_back = tokspec.load(file)
    for text in [*TEXTS, *(f"a {token.text}b" for token in original.added_tokens)]:
        assert read_back.encode(text, "framed") == original.encode(text, "framed"), text


@pytest.mark.parametrize(("name", "reason"), [("tiny-bpe", "names its pattern"), ("bytes", "only BPE")])
def test_gguf_refuses_a_method_that_it_cannot_name(name, reason):
    pytest.importorskip("gguf")
    with pytest.raises(UnsupportedError, match=reason):
        write_as_written("gguf", source(name).tokenizer)
