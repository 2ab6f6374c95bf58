"""Makes document ids, labels and file names fit a format, and keeps them apart."""

import re
import unicodedata
from collections.abc import Iterable

from corpusdx_ingest import CorpusdxError

_LONGEST_BYTES = 180
"""File systems allow a name 255 bytes, and PubTator's readers an id 200 characters."""


def fitted(name: str, unfit: re.Pattern[str] | None) -> str:
    """The name with `_` for what a format does not allow."""
    if unfit is None:
        return name
    return unfit.sub("_", unfit.sub("_", name).encode()[:_LONGEST_BYTES].decode(errors="ignore")) or "_"


def fitted_labels(labels: Iterable[str], unfit: re.Pattern[str] | None) -> dict[str, str]:
    """The name under which each label is written. Two labels never get one name."""
    owners: dict[str, str] = {}
    for label in labels:
        if (other := owners.setdefault(name := fitted(label, unfit), label)) != label:
            raise CorpusdxError(
                f"The labels {other!r} and {label!r} would both be {name!r} in this format. "
                "Rename one with --label-map."
            )
    return {label: name for name, label in owners.items()}


class UniqueNames:
    """Hands out names. One that is taken gets `-2`, `-3` and so on."""

    def __init__(self, coming: Iterable[str], *, are_files: bool) -> None:
        """No numbered name is one of those `coming`. Names of files must differ by more than case."""
        self._are_files = are_files
        self._coming = set(map(self._key, coming))
        self._numbers: dict[str, int] = {}

    def _key(self, name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold() if self._are_files else name

    def take(self, name: str) -> str:
        unique, key = name, self._key(name)
        while self._key(unique) in self._numbers or (unique != name and self._key(unique) in self._coming):
            self._numbers[key] += 1
            unique = f"{name}-{self._numbers[key]}"
        self._numbers[self._key(unique)] = 1
        return unique
