"""The rows of `tokspec list`."""

from tokspec.diagnosis import causes as catalogue_of_causes
from tokspec.sources.specs import is_embedded
from tokspec_adapters.adapter import all_adapters
from tokspec_reference.spec import catalogue, load_spec


def specs() -> list[dict[str, str]]:
    rows = []
    for name, path in catalogue().items():
        spec = load_spec(path)
        where = (
            "none needed"
            if "vocabulary" not in spec.fields
            else "embedded"
            if is_embedded(spec)
            else "download"
        )
        rows.append({"name": name, "vocabulary": where, "description": spec.get("description") or ""})
    return rows


def engines() -> list[dict[str, str]]:
    rows = []
    for name, adapter in sorted(all_adapters().items()):
        version = adapter.installed_version()
        needs_install = not version and (adapter.package or adapter.install)
        rows.append(
            {"name": name, "installed": version, "install": adapter.install_command if needs_install else ""}
        )
    return rows


def causes() -> list[dict[str, str]]:
    entries = catalogue_of_causes.causes().items()
    return [{"name": name, "effect": cause.effect, "fix": cause.fix} for name, cause in entries]
