"""What the transformers library keeps beside a vocabulary: tokenizer_config.json and its older companions."""

from pathlib import Path
from typing import Any

from tokspec_adapters.importers.formats import parse_json, reading
from tokspec_reference.spec import Fields

CONFIG = "tokenizer_config.json"
FILE_NAMES = (CONFIG, "special_tokens_map.json", "added_tokens.json", "config.json")

_ROLES = ("bos", "eos", "unk", "sep", "pad", "cls", "mask")
_OPTIONS = ("special", "normalized", "single_word", "lstrip", "rstrip")


class ModelSettings:
    def __init__(self, folder: Path | None) -> None:
        config, roles, self._added, model = (_read(folder / name) if folder else {} for name in FILE_NAMES)
        self._values = config | roles
        self.family = str(config.get("tokenizer_class") or model.get("model_type") or "").lower()
        """The tokenizer's class, or else the model's type, in lower case."""

    def get(self, key: str, default: Any = None) -> Any:
        return default if self._values.get(key) is None else self._values[key]

    def role(self, name: str, default: str | None = None) -> str | None:
        """The text of a token such as `bos`."""
        token = self.get(f"{name}_token", default)
        return token["content"] if isinstance(token, dict) else token  # type: ignore[no-any-return]

    def added_tokens(self) -> dict[str, Fields]:
        """By text, as a tokenizer.json would list them. A token that is only named has no `id`."""
        found = {text: {"id": number, "normalized": True} for text, number in self._added.items()}
        named = [self.get(f"{role}_token") for role in _ROLES] + self.get("additional_special_tokens", [])
        for token in filter(None, named):
            token = token if isinstance(token, dict) else {"content": token, "normalized": False}
            found[token["content"]] = found.get(token["content"], {}) | _options(token) | {"special": True}
        for number, token in self.get("added_tokens_decoder", {}).items():
            found[token["content"]] = {"id": int(number)} | _options(token)
        return found


def _options(token: Fields) -> Fields:
    return {option: token[option] for option in _OPTIONS if option in token}


def _read(path: Path) -> Fields:
    with reading(path):
        return dict(parse_json(path.read_bytes())) if path.is_file() else {}
