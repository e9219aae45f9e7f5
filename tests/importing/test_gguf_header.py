import random
import struct

import pytest

from tokspec_reference.vocabulary.gguf_header import header

gguf = pytest.importorskip("gguf")

NUMBERS = {
    **{f"uint{bits}": 2**bits - 2 for bits in (8, 16, 32, 64)},
    **{f"int{bits}": 3 - 2 ** (bits - 1) for bits in (8, 16, 32, 64)},
    "float32": -1.5,
    "float64": 0.1,
    "bool": True,
}


def written(path, order="LITTLE"):
    writer = gguf.GGUFWriter(path, "llama", endianess=gguf.GGUFEndian[order])
    for name, value in NUMBERS.items():
        getattr(writer, f"add_{name}")(name, value)
    writer.add_array("words", ["a", "", "低\0"])
    writer.add_array("nested", [[1, 2], [3]])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    return path.read_bytes()


@pytest.mark.parametrize("order", ["LITTLE", "BIG"])
def test_it_reads_every_type_that_the_gguf_package_writes(tmp_path, order):
    arrays = {"words": [b"a", b"", "低\0".encode()], "nested": [[1, 2], [3]]}
    assert header(written(tmp_path / "a", order)) == {"general.architecture": b"llama"} | NUMBERS | arrays


def test_a_file_cut_anywhere_is_refused(tmp_path):
    content = written(tmp_path / "a")
    for length in range(4, len(content)):
        with pytest.raises(ValueError, match="cut short"):
            header(content[:length])


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (struct.pack("<IIQ", 9, 5, 2**60), "more than 20,000,000 values"),
        (struct.pack("<I", 9) + struct.pack("<IQ", 9, 1) * 5000, "nested more than 8"),
        (struct.pack("<IQ", 8, 2**63), "cut short"),
        (struct.pack("<I", 13), "unknown type 13"),
    ],
    ids=["count", "depth", "length", "type"],
)
def test_an_impossible_value_is_refused(value, message):
    with pytest.raises(ValueError, match=message):
        header(b"GGUF" + struct.pack("<IQQQ", 3, 0, 1, 1) + b"k" + value)


def test_a_damaged_byte_gives_values_or_a_refusal(tmp_path):
    content, chooser, outcomes = written(tmp_path / "a"), random.Random(0), set()
    for _ in range(2000):
        damaged = bytearray(content)
        damaged[chooser.randrange(len(content))] = chooser.randrange(256)
        try:
            outcomes.add(type(header(bytes(damaged))))
        except ValueError:
            outcomes.add(ValueError)
    assert outcomes == {dict, ValueError}
