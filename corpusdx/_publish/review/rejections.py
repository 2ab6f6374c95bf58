"""The file of rejected candidates, which the project names under `review.rejected`."""

from collections.abc import Sequence

from corpusdx._base import StrPath
from corpusdx._project import load_project
from corpusdx._publish.review.ids import CandidateId
from corpusdx._publish.review.sheet import Verdict, check_ending, read_sheet, write_sheet

_COLUMNS = ("verdict", "kind", "corpus", "split", "document_id", "mention", "label", "link", "candidate")


class Rejections:
    """It is a sheet like any other, of which only the rows with the verdict `reject` count."""

    def __init__(self, project: StrPath | None) -> None:
        self.path = loaded.review.rejected if (loaded := load_project(project)) else None
        self._rows: list[Verdict] = []
        if self.path:
            check_ending(self.path)
            if self.path.exists() and self.path.stat().st_size:
                self._rows = read_sheet(self.path)
        self._rejected = {row.candidate.anywhere for row in self._rows if row.verdict == "reject"}

    def __contains__(self, candidate: CandidateId) -> bool:
        return candidate.anywhere in self._rejected

    def remember(self, verdicts: Sequence[Verdict]) -> int:
        """Add the rejections that are new to the file, and return their number."""
        new = {
            row.candidate.anywhere: row.cells
            for row in verdicts
            if row.verdict == "reject" and row.candidate not in self
        }
        if not (self.path and new):
            return 0
        columns = list(dict.fromkeys([*(self._rows[0].cells if self._rows else ()), *_COLUMNS]))
        write_sheet(self.path, columns, [*(row.cells for row in self._rows), *new.values()])
        return len(new)
