"""Problems that do not stop a load."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "info"]


class Finding(NamedTuple):
    """An `error` is for input that is inconsistent or unreadable, and a `warning` for what was repaired or
    is doubtful. `info` records what a reader chose, or leaves out by design."""

    kind: str
    severity: Severity
    message: str
    file: str | None = None
    line: int | None = None
    document_id: str | None = None
