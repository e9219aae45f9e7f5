"""Adds pins to a lock and takes pins out. The others keep their spec, cases, answers and notes."""

from dataclasses import dataclass
from itertools import chain, repeat

from tokspec.pinning import companion as companions
from tokspec.pinning.companion import Companion, Record, pack, thinned
from tokspec.pinning.describing import described, keep_notes
from tokspec.pinning.lockfile import Entry, Lock, Pin, seal, tell
from tokspec_reference.errors import TokspecError


@dataclass
class NewPin:
    entry: Entry
    companion: Companion
    """The frozen spec's two halves, with no engine."""
    settings: Pin
    record: Record
    replaces: str
    """The name that the engine was pinned under."""

    @property
    def name(self) -> str:
        return str(self.settings["engine"])


def update(lock: Lock, new: list[NewPin], removed: list[tuple[Entry, Pin]]) -> None:
    replaced = {
        id(added): (entry, pin)
        for added in new
        for entry, pin in lock.pairs()
        if all(entry.get(key) == added.entry.get(key) for key in ("source", "set"))
        and pin["engine"] in (added.replaces, added.name)
    }
    gone = {id(pin) for _, pin in [*removed, *replaced.values()]}
    untouched: list[Entry] = []
    touched: list[tuple[Entry, Companion, list[Pin], list[NewPin]]] = []
    for entry in lock.entries:
        kept = [pin for pin in entry["engines"] if id(pin) not in gone]
        if kept == entry["engines"] and all(_frozen(entry) != added.entry for added in new):
            untouched.append(entry)
        elif kept:  # A companion that nothing is kept from may be lost or damaged: pinning again mends it.
            companion = lock.companion(entry)
            companion.records = {pin["engine"]: companion.records[pin["engine"]] for pin in kept}
            touched.append((_frozen(entry), companion, kept, []))
    for added in new:
        # Engines share an entry as long as they were pinned on the very same spec.
        homes = (t for t in touched if (t[0], t[1].tables) == (added.entry, added.companion.tables))
        if (home := next(homes, None)) is None:
            touched.append(home := (added.entry, added.companion, [], []))
        home[3].append(added)
    packed = [_packed(*parts) for parts in touched]
    for (*_, additions), (entry, _) in zip(touched, packed, strict=True):
        pins = {pin["engine"]: pin for pin in entry["engines"]}
        for added in (added for added in additions if id(added) in replaced):
            keep_notes(replaced[id(added)][1], pins[added.name])
    lock.entries = untouched + [entry for entry, _ in packed]
    lock.save({entry["companion"]: content for entry, content in packed})


def _frozen(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if key not in ("companion", "engines")}


def _packed(frozen: Entry, companion: Companion, kept: list[Pin], new: list[NewPin]) -> tuple[Entry, bytes]:
    """Only new pins are thinned to fit, so that pinning one pair never weakens another."""
    steps = chain([8, 4], repeat(2))
    while True:
        pins = kept + [described(added.settings, added.record) for added in new]
        entry = frozen | {"companion": "", "engines": sorted(pins, key=lambda pin: pin["engine"])}
        companion.records |= {added.name: added.record for added in new}
        companion.seal = seal(entry)
        if file := pack(companion, frozen["spec"]["name"]):
            break
        step = next(steps)
        thinner = [(added, record) for added in new if (record := thinned(added.record, step))]
        if not thinner:
            raise TokspecError(
                f"the cases of {frozen['source']} do not fit in {companions.MAX_BYTES:,} bytes. "
                "Pin at a lower --depth, or in another --lock."
            )
        for added, record in thinner:
            added.record = record
    for added in (added for added in new if added.record.left_out):
        tell(f"{frozen['source']} on {added.name}: {added.record.left_out:,} cases were left out to fit")
    return entry | {"companion": file[0]}, file[1]
