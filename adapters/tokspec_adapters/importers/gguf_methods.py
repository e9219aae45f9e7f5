"""What the values of tokenizer.ggml.pre stand for. The names are those of llama.cpp's src/llama-vocab.cpp."""

from tokspec_reference.errors import UnsupportedError
from tokspec_reference.spec import Spec, catalogue, load_spec

# The catalogue spec that normalizes and cuts text as the model's own tokenizer does.
PRE_TOKENIZERS = {
    **dict.fromkeys(("gpt-2", "phi-2", "roberta-bpe"), "gpt2"),
    **dict.fromkeys(("llama-bpe", "llama3", "llama-v3"), "llama3"),
    **dict.fromkeys(("qwen2", "deepseek-r1-qwen", "qwen35"), "qwen3"),
    **dict.fromkeys(("smollm", "starcoder", "refact"), "smollm2"),
    **dict.fromkeys(("gpt-4o", "llama4"), "o200k_base"),
    "deepseek-v3": "deepseek-v3",
    "tekken": "tekken",
}
_OWN_PATTERNS = {
    "qwen35": r"{contractions}|[^\r\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}| ?[^\s\p{L}\p{M}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
}
_LIKE_LLAMA3 = ("falcon3", "falcon-h1", "pixtral", "midm-2.0", "lfm2", "jina-v5-nano")
ADD_BOS = ("llama-bpe", "llama3", "llama-v3", *_LIKE_LLAMA3, "tekken", "chameleon")
"""Those that get a BOS if the file does not say."""

# llama.cpp gives these the pattern of a catalogue spec. Their own may differ, and GGUF records no normalizer,
# so assuming that spec could pass llama.cpp on its own approximation.
_CUT_ALIKE = {
    "gpt2": (
        *("mpt", "olmo", "jais", "trillion", "granite-docling", "exaone4", "gigachat", "a.x-4.0", "mellum"),
        *("modern-bert", "jina-es", "jina-de", "jina-v1-en", "jina-v2-es", "jina-v2-de", "jina-v2-code"),
    ),
    "llama3": (*_LIKE_LLAMA3, "dbrx", "smaug-bpe", "chatglm-bpe", "glm4", "glm5"),
    "qwen3": ("stablelm2", "hunyuan", "solar-open", "megrez", "kormo", "f2llmv2"),
    "smollm2": ("command-r", "codeshell", "exaone", "minerva-7b", "mellum2"),
    "o200k_base": ("kanana2", "talkie", "minimax-m2"),
    "deepseek-v3": ("hunyuan-dense", "joyai-llm", "hy_v4"),
}
USE_THE_ORIGINAL = "To test the file, take the model's own tokenizer as the spec, with -e llama.cpp:FILE."


def named_method(name: str | None) -> Spec:
    if name not in PRE_TOKENIZERS:
        raise UnsupportedError(_refusal(name))
    spec = load_spec(catalogue()[PRE_TOKENIZERS[name]])
    if name in _OWN_PATTERNS:
        return spec.changed({"name": name, "split.0.pattern": _OWN_PATTERNS[name]}, trusted=True)
    return spec


def _refusal(name: str | None) -> str:
    problem = (
        f"tokenizer.ggml.pre {name} names a method that the file does not hold and tokspec does not know."
        if name
        else "it has no tokenizer.ggml.pre, so it does not say how text is cut."
    )
    alike = next((like for like, names in _CUT_ALIKE.items() if name in names), None)
    hint = f" llama.cpp cuts it with the pattern of {alike}." if alike else ""
    return f"{problem} Import it with --like SPEC, where SPEC may be hf:ORG/NAME.{hint} {USE_THE_ORIGINAL}"
