"""The review sheet as a file: CSV or XLSX, also as a spreadsheet program has saved it again."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, is_zipfile

from corpusdx._base import replacing, to_csv
from corpusdx._publish.review.ids import CandidateId, digest, parse_id
from corpusdx_ingest import CorpusdxError, InputError, Source
from corpusdx_ingest._files import Row as TableRow, column_name, read_table

EDITED = ("new_label", "new_link", "new_mention", "new_start", "new_end")
VERDICTS = {
    "accept": ("accept", "accepted", "yes", "y"),
    "reject": ("reject", "rejected", "no", "n"),
    "edit": ("edit", "edited"),
    "remove": ("remove", "delete"),
}
"""Each verdict with its spellings."""

_NEEDED = ("candidate", "verdict")
_WIDTHS = {"context": 70, "suggested_fix": 36, "detail": 44, "mention": 22, "concept": 24, "kind": 20}
_FORMULA = re.compile(r"[=+@\t\r-]")
_CONTROLS = re.compile(r"[\x00-\x1f\ufffe\uffff]")

Cells = Mapping[str, object]


class Verdict(NamedTuple):
    """One row of a sheet."""

    line: int
    candidate: CandidateId
    verdict: str | None
    cells: dict[str, str]

    @property
    def is_edited(self) -> bool:
        """Whether the cells for the new annotation differ from the suggestion."""
        return suggestion_hash(self.cells) != self.candidate.suggestion


def suggestion_hash(cells: Cells) -> str:
    return digest(2, ("" if cells.get(column) is None else cells[column] for column in EDITED))


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise CorpusdxError(f"{path} cannot be a sheet. Give it the ending .csv or .xlsx.")


def _write_xlsx(path: Path, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "review", "A2"
    for row in (columns, *rows):
        sheet.append(list(row))
    to_fill, wrapped = PatternFill("solid", fgColor="FFF7D6"), Alignment(wrap_text=True, vertical="top")
    for number, (name, cells) in enumerate(zip(columns, sheet.iter_cols(), strict=True), 1):
        letter = get_column_letter(number)
        sheet.column_dimensions[letter].width = _WIDTHS.get(name, 14)
        cells[0].font = Font(bold=True)
        for cell in cells[1:]:
            if name in _WIDTHS:
                cell.alignment = wrapped
            if name in (*EDITED, "verdict"):
                # As text, so that a typed SEPT2 does not become a date.
                cell.fill, cell.number_format = to_fill, "@"
            if isinstance(cell.value, str):
                cell.data_type = "s"
        if name == "verdict" and rows:
            choices = DataValidation(type="list", formula1=f'"{",".join(VERDICTS)}"', allow_blank=True)
            choices.add(f"{letter}2:{letter}{len(rows) + 1}")
            sheet.add_data_validation(choices)
    sheet.auto_filter.ref = sheet.dimensions
    book.save(path)


def write_sheet(path: Path, columns: Sequence[str], rows: Sequence[Cells]) -> None:
    """Write CSV or XLSX, by the file's ending. No text becomes a formula."""
    is_xlsx = path.suffix.lower() == ".xlsx"

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = _CONTROLS.sub(" ", value)
        return f"'{text}" if not is_xlsx and _FORMULA.match(text) else text

    table = [[cell(row.get(column)) for column in columns] for row in rows]
    with replacing(path) as draft:
        if is_xlsx:
            _write_xlsx(draft, columns, table)
        else:
            # Excel takes a file without a byte-order mark for a legacy encoding.
            draft.write_text(to_csv(columns, table) + "\n", encoding="utf-8-sig", newline="")


def _xlsx_rows(path: Path) -> Iterator[TableRow]:
    """The rows of the one tab that has the sheet's header."""
    from openpyxl import load_workbook

    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            book = load_workbook(file, data_only=True)
    except (BadZipFile, KeyError, OSError, SyntaxError, ValueError):
        raise InputError(str(path), None, "this is no XLSX workbook. Save it as XLSX or CSV.") from None
    tabs: dict[str, list[TableRow]] = {}
    for tab in book.worksheets:
        columns: list[str] = []
        for line, values in enumerate(tab.iter_rows(values_only=True), 1):
            cells = ["" if value is None else str(value).strip() for value in values]
            if not columns and set(names := list(map(column_name, cells))).issuperset(_NEEDED):
                columns = [f"{n}_{at + 1}" if n in names[:at] else n for at, n in enumerate(names)]
                tabs[tab.title] = []
            elif columns and any(cells):
                tabs[tab.title].append(TableRow(line, dict(zip(columns, cells, strict=True))))
    if len(tabs) != 1:
        cause = f"the tabs {' and '.join(tabs)} both have" if tabs else "no tab has"
        raise InputError(str(path), None, f"{cause} the columns candidate and verdict. Just one must.")
    yield from next(iter(tabs.values()))


def _csv_rows(path: Path) -> Iterator[TableRow]:
    table = read_table(Source(path, str(path)), _NEEDED)
    if missing := [name for name in _NEEDED if name not in table.columns]:
        raise InputError(str(path), table.line, f"the column {missing[0]} of `corpusdx review` is missing.")
    yield from table


def refuse_rows(path: Path, problems: Sequence[tuple[int, str]]) -> None:
    """Raise one error that lists every row with its problem, if there are any."""
    if problems:
        lines = [f"{path}, row {line}: {cause}" for line, cause in sorted(problems)]
        raise CorpusdxError("\n".join([*lines, "Nothing was written."]))


def read_sheet(path: Path) -> list[Verdict]:
    """Every row that has a candidate. Rows that people have added for notes are passed over."""
    if not path.is_file():
        raise InputError(str(path), None, "there is no such file.")
    verdicts, problems = [], []
    meanings = {spelling: verdict for verdict, spellings in VERDICTS.items() for spelling in spellings}
    for row in _xlsx_rows(path) if is_zipfile(path) else _csv_rows(path):
        cells = {name: re.sub(f"^'(?={_FORMULA.pattern})", "", row.get(name)) for name in row.cells}
        said, candidate = cells["verdict"].lower(), parse_id(cells["candidate"])
        if said and said not in meanings:
            problems.append((row.line, f"{cells['verdict']!r} is no verdict. Write {', '.join(VERDICTS)}."))
        elif candidate:
            verdicts.append(Verdict(row.line, candidate, meanings.get(said), cells))
        elif said:
            problems.append((row.line, "its cell `candidate` is not as `corpusdx review` wrote it."))
    refuse_rows(path, problems)
    return verdicts
