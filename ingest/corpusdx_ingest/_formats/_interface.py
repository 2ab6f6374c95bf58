"""What a corpus format supplies, and what its reader is given."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from corpusdx_ingest._base import Document, Finding, Severity
from corpusdx_ingest._files import Source


@dataclass
class ReadContext:
    """The reader's options, and the place to report what it repairs, skips or doubts."""

    source: Source
    options: Mapping[str, Any] = field(default_factory=dict)
    companions: list[Source] = field(default_factory=list)
    """The other files that the reader used, such as the text of a standoff file."""
    _findings: list[Finding] = field(default_factory=list)
    _unreadable_lines: int = 0
    _noted: set[str] = field(default_factory=set)

    def report(
        self,
        kind: str,
        severity: Severity,
        message: str,
        *,
        line: int | None = None,
        document_id: str | None = None,
        file: str | None = None,
    ) -> None:
        """Add a row to `findings`. `file` defaults to the source being read."""
        self._findings.append(Finding(kind, severity, message, file or self.source.name, line, document_id))

    def note(self, kind: str, message: str, *, line: int | None = None, file: str | None = None) -> None:
        """Report a choice that holds for the whole file, the first time that it is made."""
        if message not in self._noted:
            self._noted.add(message)
            self.report(kind, "info", message, line=line, file=file)


@dataclass(frozen=True)
class Format:
    """A corpus format."""

    name: str
    detect: Callable[[Source], bool]
    """Whether the file is of this format, judged by its content."""
    read: Callable[[Source, ReadContext], Iterator[Document]]
    """Yields the file's documents; raises `InputError` if the file is broken."""
