"""The interface between a corpus format and the loader. Plugins use it too."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from corpusdx_ingest._base import Document, Finding, Severity
from corpusdx_ingest._files import Source


@dataclass
class ReadContext:
    """A reader's options, and the findings that it reports about one file."""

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
        """Add an `info` finding, unless the file already has one with this message."""
        if message not in self._noted:
            self._noted.add(message)
            self.report(kind, "info", message, line=line, file=file)

    def _report_once(
        self, kind: str, severity: Severity, message: str, line: int | None, file: str | None = None
    ) -> None:
        """Add a finding, unless the file already has one of this kind."""
        if kind not in self._noted:
            self._noted.add(kind)
            self.report(kind, severity, message, line=line, file=file)


@dataclass(frozen=True)
class Format:
    """A corpus format."""

    name: str
    detect: Callable[[Source], bool]
    """Whether the file is of this format, judged by its content."""
    read: Callable[[Source, ReadContext], Iterator[Document]]
    """Yields the file's documents; raises `InputError` if the file is broken."""
    suffixes: tuple[str, ...] = ()
    """Endings of file names, in lower case. Such a file that no format detects is refused, not skipped."""
    is_standoff: bool = False
    """Whether each file holds the annotations of one text, which is in another file."""
