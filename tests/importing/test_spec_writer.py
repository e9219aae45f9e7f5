import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tokspec_adapters.importers.token_table import token_table
from tokspec_adapters.spec_writer import spec_yaml
from tokspec_reference.added_tokens import added_tokens
from tokspec_reference.documents import parse_document
from tokspec_reference.spec import spec_from_fields

TEXTS = st.text() | st.sampled_from(
    ["no", "16.0", "007", "null", "~", "=", "a: b", "\\'", "\ufeff", "低" * 400]
)
VALUES = st.recursive(
    TEXTS | st.integers(0, 2**32) | st.booleans() | st.none(),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(TEXTS | st.just("pattern"), inner, max_size=4)
    ),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(VALUES)
def test_any_value_reads_back_equal(value):
    written = spec_yaml({"call_defaults": value})
    assert parse_document(written, "written").data == yaml.safe_load(written) == {"call_defaults": value}


def test_patterns_are_in_single_quotes_and_invisible_characters_are_escaped():
    steps = [{"pattern": r"'s|\p{L}+"}, {"prepend": "\u200b"}]
    assert spec_yaml({"split": steps}) == "split:\n  - pattern: '''s|\\p{L}+'\n  - prepend: \"\\u200B\"\n"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["<a{}>", "<b0{}>", "{}", "{{n}}{}"]), st.integers(0, 20), st.integers(-6, 6)
        )
    )
)
def test_series_stand_for_exactly_the_tokens(runs):
    texts = (
        shape.format(n) for shape, start, by in runs for n in range(start, start + by, 1 if by > 0 else -1)
    )
    ids = {
        text: number for number, text in enumerate(dict.fromkeys([*texts, "<a{n}>"][: 40 + len(runs) % 2]))
    }
    table = token_table((text, number, {}) for text, number in ids.items())
    assert written_out(table) == ids


def test_a_run_that_counts_down_is_one_line():
    table = token_table((f"<extra_id_{99 - n}>", 32000 + n, {}) for n in range(100))
    assert table == {"<extra_id_{n}>": {"id": 32000, "numbers": [99, 0]}}


def test_timestamps_are_one_line():
    ids = {f"<|{n / 50:.2f}|>": 50364 + n for n in range(1501)}
    table = token_table((text, number, {}) for text, number in ids.items())
    assert table == {"<|{n}|>": {"id": 50364, "numbers": [0, 3000], "step": 2, "decimals": 2}}
    assert written_out(table) == ids


def written_out(table):
    fields = {"tokspec": 1, "name": "t", "unicode": {"version": "16.0"}, "special_tokens": table}
    return {token.text: token.id for token in added_tokens(spec_from_fields(fields))}
