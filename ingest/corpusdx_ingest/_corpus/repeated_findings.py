"""Gathers findings that would say one thing many times, across the units of work of a corpus."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from corpusdx_ingest._base import Finding
from corpusdx_ingest._corpus.plan import CorpusFile
from corpusdx_ingest._corpus.work_units import SPLITTABLE

_ONCE_A_CORPUS = {"identifiers_from", "identifiers_not_read", "labels_look_like_identifiers", "layout_spans"}
# Findings about a document that may hold for a whole file.
_QUIRKS = {"entries_joined", "no_text", "offset_unit", "offsets_repaired", "passage_moved"}
_MOST_LISTED = 20


@dataclass
class _Quirk:
    split: str
    documents: int = 0
    first: list[Finding] = field(default_factory=list)
    last_place: object = None


@dataclass
class RepeatedFindings:
    lists_all: bool = False
    """Whether a quirk of many documents stays one finding for each."""
    _firsts: dict[object, tuple[str, Finding]] = field(default_factory=dict)
    _quirks: dict[tuple[int, str, str], _Quirk] = field(default_factory=dict)
    documents: Counter[int] = field(default_factory=Counter)
    """The number of documents read from each file, by the file's order."""

    def keep_first(self, key: object, finding: Finding, split: str) -> None:
        self._firsts.setdefault(key, (split, finding))

    def take(self, finding: Finding, file: CorpusFile) -> bool:
        """Keep the finding if it is of a kind that repeats. Returns whether it was kept."""
        if finding.kind in _ONCE_A_CORPUS:
            self.keep_first(finding.kind, finding, file.split)
        elif finding.document_id is None:
            # Each part of a file that is read in parts would give the same note.
            if file.format != SPLITTABLE or finding.severity != "info":
                return False
            self.keep_first((file.order, finding.kind, finding.message), finding, file.split)
        elif finding.kind in _QUIRKS and not self.lists_all:
            key = (file.order, finding.kind, re.sub(r"'.*'|\d[\d,]*", "", finding.message))
            quirk = self._quirks.setdefault(key, _Quirk(file.split))
            place = finding.line, finding.document_id
            quirk.documents += place != quirk.last_place
            quirk.last_place = place
            if len(quirk.first) <= _MOST_LISTED:
                quirk.first.append(finding)
        else:
            return False
        return True

    def add(self, later: "RepeatedFindings") -> None:
        """Add those of a later unit."""
        for key, (split, finding) in later._firsts.items():
            self.keep_first(key, finding, split)
        self.documents.update(later.documents)
        for name, more in later._quirks.items():
            quirk = self._quirks.setdefault(name, _Quirk(more.split))
            quirk.documents += more.documents
            quirk.first = (quirk.first + more.first)[: _MOST_LISTED + 1]

    def __iter__(self) -> Iterator[tuple[str, Finding]]:
        """Each finding to store, with its split. A quirk of many or most of a file's documents is one."""
        yield from self._firsts.values()
        for (order, _, _), quirk in self._quirks.items():
            first, total = quirk.first[0], self.documents[order]
            if len(quirk.first) <= _MOST_LISTED and quirk.documents <= max(total / 2, 1):
                yield from ((quirk.split, finding) for finding in quirk.first)
                continue
            names = list(dict.fromkeys(str(finding.document_id) for finding in quirk.first[:_MOST_LISTED]))
            rest = quirk.documents - len(names)
            more = f" and {rest:,} more, which the reader option list_quirks=true lists" if rest else ""
            message = (
                f"In {quirk.documents:,} of the file's {total:,} documents ({', '.join(names)}{more}); "
                f"in the first: {first.message}"
            )
            yield quirk.split, first._replace(message=message, document_id=None)
