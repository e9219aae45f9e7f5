"""Adapters from other packages, and NAME==VERSION. The packages are wheels made here, so no index is used."""

import json
import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import run_tokspec

uv = pytest.importorskip("uv")

ADAPTER = """
from pathlib import Path
from tokspec_adapters.adapter import Adapter, Loading, python_worker

worker = python_worker(Path(__file__).with_name("toy_worker.py"))
ADAPTER = Adapter("toy", worker, lambda job: Loading("nothing"), package="toy-engine")
"""
WORKER = """
import importlib.util
import toy_engine

assert importlib.util.find_spec("yaml") is None, "tokspec's dependencies leaked in"

class Worker:
    name, version, modes = "toy", toy_engine.VERSION, ["plain"]

    def encode(self, text, mode):
        return toy_engine.encode(text)
"""
ENTRY_POINTS = """
[tokspec.adapters]
toy = toy_adapter:ADAPTER
unloadable = no_such_module:ADAPTER
no-adapter = toy_adapter:worker
tokenizers = toy_adapter:ADAPTER
"""


def write_wheel(folder, name, version, modules, entry_points=""):
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": entry_points,
        "RECORD": "",
    }
    contents = modules | {f"{name}-{version}.dist-info/{file}": text for file, text in about.items()}
    with zipfile.ZipFile(path := folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for file, text in contents.items():
            wheel.writestr(file, text)
    return path


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    for version, text in (("1.0", "text"), ("2.0", "text.replace('\\t', ' ')")):
        code = f"VERSION = {version!r}\nencode = lambda text: list({text}.encode())"
        write_wheel(folder, "toy_engine", version, {"toy_engine.py": code})
    modules = {"toy_adapter.py": ADAPTER, "toy_worker.py": WORKER}
    wheel = write_wheel(folder, "toy_adapter", "1.0", modules, ENTRY_POINTS)
    (folder / "uv.toml").write_text(f"no-index = true\nno-cache = true\nfind-links = ['{folder}']\n")
    settings = {"UV_CONFIG_FILE": str(folder / "uv.toml"), "HF_HUB_OFFLINE": "0"}
    install = ["pip", "install", "-q", "--python", sys.executable, "--target", folder / "site", wheel]
    subprocess.run([uv.find_uv_bin(), *install], check=True, env=os.environ | settings)
    return settings | {"PYTHONPATH": str(folder / "site")}


@pytest.fixture
def check(packages, tmp_path):
    def run(*arguments, **env):
        env = packages | {"TOKSPEC_CACHE": str(tmp_path / "cache")} | env
        return run_tokspec("check", "bytes", "--depth", "golden", "--format", "json", *arguments, env=env)

    return run


def results(done):
    return [(result["version"], result["verdict"]) for result in json.loads(done.stdout)["results"]]


def test_two_versions_run_side_by_side_and_then_offline(check):
    for offline in ("0", "1"):
        done = check("-e", "toy==1.0", "-e", "toy==2.0", HF_HUB_OFFLINE=offline)
        assert results(done) == [("1.0", "agrees"), ("2.0", "diverges")]


def test_runs_that_share_a_cache_may_build_the_same_version_at_once(check):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: check("-e", "toy==1.0"), range(3)))
    assert list(map(results, runs)) == [[("1.0", "agrees")]] * 3


def test_a_half_built_environment_is_built_again(check, tmp_path):
    check("-e", "toy==1.0")
    next(tmp_path.rglob("ready")).unlink()
    next(tmp_path.rglob("toy_engine.py")).write_text("cut short")
    assert results(check("-e", "toy==1.0")) == [("1.0", "agrees")]


def test_another_copy_on_the_python_path_does_not_stand_in(check, packages, tmp_path):
    (tmp_path / "toy_engine.py").write_text("VERSION = 'other'")
    done = check("-e", "toy==1.0", PYTHONPATH=f"{tmp_path}{os.pathsep}{packages['PYTHONPATH']}")
    assert results(done) == [("1.0", "agrees")]


@pytest.mark.parametrize(
    ("engine", "offline", "message"),
    [
        ("toy", "0", "toy is not installed. Run: pip install toy-engine"),
        ("toy==1.0", "1", "toy-engine==1.0 is not in the cache, and this run is offline"),
        ("toy==3.0", "0", "toy-engine==3.0 could not be installed"),
        ("unloadable", "0", "cannot load the adapter unloadable from no_such_module:ADAPTER"),
        ("no-adapter", "0", "is not a tokspec_adapters.adapter.Adapter"),
        ("tokenizers==9.9", "1", "tokenizers==9.9 is not in the cache"),
        ("re==3.12", "0", "Use --python PATH"),
    ],
)
def test_an_engine_that_cannot_run_says_why_and_leaves_nothing(check, tmp_path, engine, offline, message):
    done = check("-e", engine, HF_HUB_OFFLINE=offline)
    assert done.returncode == 2
    assert message in done.stderr
    assert not list(tmp_path.glob("cache/environments/*/"))
