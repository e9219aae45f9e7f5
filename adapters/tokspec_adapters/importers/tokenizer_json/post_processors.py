"""The post-processors of tokenizers, as the frame of a single text."""

from tokspec_adapters.importers.imported import stated
from tokspec_adapters.importers.tokenizer_json.component import Component, Converters, steps_of
from tokspec_reference.spec import Fields


def frame_fields(component: Component | None) -> Fields:
    frames = steps_of(component, _CONVERTERS, "processors")
    # A template leaves its parts apart, and whatever follows takes them for several texts.
    if component and any(frame.get("parts", 1) > 1 for frame in frames[:-1]):
        raise component.refusal(
            "a frame after a template", "tokenizers takes the result for a pair of texts."
        )
    before = [number for frame in reversed(frames) for number in frame["before"]]
    return stated(before=before, after=[number for frame in frames for number in frame["after"]])


def _offsets_only(component: Component) -> list[Fields]:
    component.ignore("add_prefix_space", "trim_offsets", "use_regex")
    return []


def _bert(component: Component) -> list[Fields]:
    component.ignore("add_prefix_space", "trim_offsets")
    return [{"before": component.take("cls", list)[1:], "after": component.take("sep", list)[1:]}]


def _template(component: Component) -> list[Fields]:
    component.ignore("pair")
    named, parts = component.take("special_tokens", dict, {}), component.take("single", list)
    texts = [index for index, part in enumerate(parts) if "Sequence" in part or "seq" in part]
    if len(texts) != 1 or (parts[texts[0]].get("seq") or parts[texts[0]]["Sequence"]["id"]) != "A":
        raise component.refusal(
            "a template that does not hold the text once", "A frame goes around one text."
        )

    def ids(some: list[Fields]) -> list[int]:
        entries = (named[part["SpecialToken"]["id"]] if "SpecialToken" in part else part for part in some)
        return [number for entry in entries for number in entry["ids"]]

    return [{"before": ids(parts[: texts[0]]), "after": ids(parts[texts[0] + 1 :]), "parts": len(parts)}]


_CONVERTERS: Converters = {
    "TemplateProcessing": _template,
    "BertProcessing": _bert,
    "RobertaProcessing": _bert,
    "ByteLevel": _offsets_only,
}
