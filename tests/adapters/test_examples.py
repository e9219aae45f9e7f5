"""The example adapters, and the schema of what they send."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

import tokspec
from support import ROOT, source
from tokspec_adapters.channel import Channel
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.session import Session
from tokspec_adapters.writers.gguf_file import add_tokenizer

EXAMPLES = ROOT / "examples" / "adapters"
SCHEMA = json.loads((files("tokspec_spec") / "schemas" / "protocol.schema.json").read_text())


def command(*words):
    return "cmd:" + shlex.join(map(str, words))


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on PATH")


def is_valid(message, kind):
    schema = {"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{kind}"}
    return Draft202012Validator(schema).is_valid(message)


@pytest.fixture(params=["python", "javascript", pytest.param("go", marks=pytest.mark.slow_install)])
def example(request, tmp_path):
    if request.param == "go":
        subprocess.run([program("go"), "build", "-o", tmp_path / "go", EXAMPLES / "adapter.go"], check=True)
        return command(tmp_path / "go")
    if request.param == "javascript":
        return command(program("node"), EXAMPLES / "adapter.mjs")
    return command(sys.executable, EXAMPLES / "adapter.py")


@pytest.fixture
def exchanges(monkeypatch):
    seen, exchange = [], Channel.exchange

    def recorded(channel, request, seconds):
        reply = exchange(channel, request, seconds)
        seen.append((json.loads(request), json.loads(reply)))
        return reply

    monkeypatch.setattr(Channel, "exchange", recorded)
    return seen


def ops_that_follow_the_schema(engine, spec, exchanges):
    with Session(parse_engine(engine), source(spec)) as session:
        for op in set(session.ops) - {"load"}:
            session.ask(op, "plain", ["", "é's"] if op in ("encode", "split") else [[], [97, 200]])
    for request, reply in exchanges:
        assert is_valid(request, "request"), request
        assert is_valid(reply, f"{request['op']}-reply"), reply
    return {request["op"] for request, _ in exchanges}


def test_an_example_agrees_with_its_spec_and_not_with_another(example):
    [same, other] = tokspec.check(["bytes", "tiny-gpt2"], example, depth="golden").results
    assert (same.verdict, other.verdict) == ("agrees", "diverges")
    assert "long" not in same.not_tested


def test_an_example_follows_the_schema(example, exchanges):
    assert ops_that_follow_the_schema(example, "bytes", exchanges) >= {"hello", "encode"}


def test_every_op_of_a_built_in_worker_follows_the_schema(exchanges):
    pytest.importorskip("tokenizers")
    assert len(ops_that_follow_the_schema("tokenizers", "tiny-gpt2", exchanges)) == 6


def test_a_command_that_lists_load_is_given_the_spec_and_its_files(tmp_path, exchanges):
    script = 'import sys\nfor _ in sys.stdin: print(\'{"protocol": 1, "ops": ["load"]}\', flush=True)'
    assert "load" in ops_that_follow_the_schema(command(sys.executable, "-c", script), "tiny-gpt2", exchanges)
    load = exchanges[1][0]
    assert load["options"]["special_tokens"] == source("tiny-gpt2").spec["special_tokens"]
    assert os.path.isfile(load["files"]["tokspec-json"])


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("hello-reply", {"protocol": 2, "ops": ["encode"]}),
        ("hello-reply", {"protocol": 1, "ops": ["encode"], "modes": ["raw"]}),
        ("encode-reply", {"results": [["97"]]}),
        ("encode-reply", {"ids": [[97]]}),
        ("decode-reply", {"results": [[97]]}),
        ("request", {"op": "encode", "texts": ["a"]}),
    ],
)
def test_the_schema_refuses(kind, message):
    Draft202012Validator.check_schema(SCHEMA)
    assert not is_valid(message, kind)


def write_model(path, tokenizer):
    """The server loads no vocabulary without a model, so here is the smallest: one layer of zeros."""
    import gguf
    import numpy

    writer, width = gguf.GGUFWriter(path, "llama"), 32
    add_tokenizer(writer, tokenizer)
    writer.add_context_length(256)
    writer.add_embedding_length(width)
    writer.add_feed_forward_length(width)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"]
    shapes = {f"blk.0.{name}": (width, width) for name in matrices}
    shapes |= dict.fromkeys(["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"], (width,))
    shapes["token_embd"] = (len(tokenizer.vocabulary.tokens), width)
    for name, shape in shapes.items():
        writer.add_tensor(f"{name}.weight", numpy.zeros(shape, "float32"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.mark.slow_install
def test_llama_server_on_loopback(tmp_path):
    write_model(model := tmp_path / "model.gguf", source("tiny-sp-bpe").tokenizer)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    engine = command(sys.executable, EXAMPLES / "llama_server.py", port)
    serve = [program("llama-server"), "-m", model, "--host", "127.0.0.1", "--port", port, "--threads", "1"]
    with subprocess.Popen(serve, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 120
            while (report := tokspec.check("tiny-sp-bpe", engine, depth="golden")).problems:
                assert server.poll() is None and time.monotonic() < deadline, report.problems
                time.sleep(0.5)
        finally:
            server.kill()
    [result] = report.results
    assert result.cases > 400
    assert not {"plain", "special", "framed", "decode"} & result.not_tested.keys()
    assert [finding for finding in result.findings if finding.op == "encode"] == []
