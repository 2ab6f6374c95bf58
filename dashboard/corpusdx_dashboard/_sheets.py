"""A sheet is one panel's table: its rows for the reader's selection, and the notes printed under it.

`scripts/sheets.js` does the same on the page.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from corpusdx_dashboard._data import CUT, Data, Extract, Row, Selection
from corpusdx_dashboard._formats import shown


@dataclass(frozen=True)
class Sheet:
    panel: Row
    picks: Row
    """The value that each of the panel's choices has."""
    columns: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sql: str | None = None
    """The query that gives all the rows; set only if some were left out."""

    @property
    def title(self) -> str:
        picked = [shown(self.picks[c["field"]], c) for c in self.panel["choose"] if c["field"] in self.picks]
        return str(self.panel["title"]) + (f" ({', '.join(picked)})" if picked else "")

    def grid(self) -> tuple[list[Row], list[list[str]]]:
        """The table's columns, and its cells as text."""
        across = self.panel.get("pivot")
        if not across:
            return self.columns, [[shown(row[c["field"]], c) for c in self.columns] for row in self.rows]
        down, value = self.columns[0], self.columns[-1]
        heads = list(dict.fromkeys(row[across] for row in self.rows))
        lines: dict[str, Row] = {}
        for row in self.rows:
            lines.setdefault(shown(row[down["field"]], down), {})[row[across]] = row[value["field"]]
        columns = [down, *({**value, "title": head} for head in heads)]
        return columns, [[name, *(shown(line.get(h), value) for h in heads)] for name, line in lines.items()]


def subjects(data: Data, by: str | None, selection: Selection) -> list[str]:
    """The bundles, pairs or corpora that are selected."""
    bundles = [row for row in data.bundles if row["bundle"] in selection.bundles]
    corpora = {corpus for row in bundles for corpus in row["corpora"]}
    if by == "pair":
        pairs = [row for row in data.pairs if selection.pairs in row["choices"]]
        return [row["pair"] for row in pairs if corpora.intersection(row["corpora"])]
    if by and by.endswith("corpus"):
        return [row["bundle"] for row in data.bundles if row["bundle"] in corpora]
    return [row["bundle"] for row in bundles] if by else []


def _literal(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "'" + str(value).replace("'", "''") + "'"


def _sql(data: Data, extract: Extract, fixed: Row, chosen: list[str]) -> str:
    conditions = [f"{name} = {_literal(value)}" for name, value in fixed.items() if name != extract.by]
    if extract.by == "pair":
        pairs = [
            (_literal(p["left_bundle"]), _literal(p["right_bundle"]))
            for p in data.pairs
            if p["pair"] in chosen
        ]
        conditions.append(f"(left_bundle, right_bundle) in ({', '.join(f'({a}, {b})' for a, b in pairs)})")
    elif extract.by:
        conditions.append(f"{extract.by} in ({', '.join(map(_literal, chosen))})")
    where = f"\nwhere {' and '.join(conditions)}" if conditions else ""
    return f"select * from (\n{extract.sql}\n){where}\norder by {extract.order}"


def _unbroken(rows: list[Row], extract: Extract) -> list[Row]:
    """End each subject's list where its first row is missing, so that it is the start of the whole one."""
    kept, ended = [], set()
    for row in rows:
        subject = row[extract.by] if extract.by else None
        if subject not in ended:
            kept.append(row)
        if row.get(CUT):
            ended.add(subject)
    return kept


def _sheet(data: Data, panel: Row, picks: Row, rows: list[Row], fixed: Row, selection: Selection) -> Sheet:
    extract = data.extract_of(panel)
    chosen = [picks[extract.by]] if extract.by in picks else subjects(data, extract.by, selection)
    paired = {corpus for row in data.pairs if row["pair"] in chosen for corpus in row["corpora"]}
    unpaired = [corpus for corpus in subjects(data, "corpus", selection) if corpus not in paired]
    columns = [c for c in panel["columns"] if c["field"] not in extract.withheld]
    notes = []
    if withheld := [c["title"] for c in panel["columns"] if c["field"] in extract.withheld]:
        notes.append(f"This report leaves out corpus text: {', '.join(withheld)}.")
    if panel["columns"][0] not in columns:
        return Sheet(panel, picks, notes=notes)

    present = {row[extract.by] for row in rows} if extract.by else set()
    if extract.by == "pair" and "pair" not in picks and unpaired:
        notes.append(f"n/a for {', '.join(unpaired)}: there is no such pair of splits.")
    if "absent" in panel and (absent := [name for name in chosen if name not in present]):
        notes.append(f"n/a for {', '.join(absent)}: {panel['absent']}")
    elif not rows and not notes:
        notes.append(panel.get("empty", "There are no rows for this selection."))
    reasons: dict[str, list[str]] = {}
    for column in columns:
        if "missing" in column and any(row[column["field"]] is None for row in rows):
            reasons.setdefault(column["missing"], []).append(column["title"])
    notes += [f"n/a in {', '.join(titles)}: {reason}" for reason, titles in reasons.items()]
    sources: dict[str, dict[str, None]] = {}
    for row in rows if "source" in panel else ():
        sources.setdefault(row[panel["source"]], {})[row["bundle"]] = None
    notes += [f"Sources for {', '.join(names)}: {source}." for source, names in sources.items()]
    if "marked" in panel.get("chart", {}) and any(row[panel["chart"]["marked"]] for row in rows):
        notes.append(panel["mark"])
    whole = sum(1 + row.get(CUT, 0) for row in rows)
    rows = _unbroken(rows, extract)
    if cut := whole - len(rows):
        notes.append(f"Only the first {len(rows):,} of {whole:,} rows are here. The SQL gives all.")
    return Sheet(panel, picks, columns, rows, notes, _sql(data, extract, fixed, chosen) if cut else None)


def sheets(data: Data, panel: Row, selection: Selection) -> Iterator[Sheet]:
    """A sheet for each choice that the panel offers."""
    extract = data.extract_of(panel)
    if extract.gap:
        yield Sheet(panel, {}, notes=[f"n/a: {extract.gap.reason} Run: {extract.gap.command}"])
        return
    chosen = subjects(data, extract.by, selection)
    fixed = ({"scope": selection.scope} if extract.is_scoped else {}) | panel["where"]
    names = [column["field"] for column in panel["choose"]]
    groups: dict[tuple[object, ...], list[Row]] = {}
    for row in extract.rows:
        if all(row[k] == value for k, value in fixed.items()) and (
            not extract.by or row[extract.by] in chosen
        ):
            groups.setdefault(tuple(row[name] for name in names), []).append(row)
    if not groups:
        yield _sheet(data, panel, {}, [], fixed, selection)
    for values, rows in groups.items():
        picks = dict(zip(names, values, strict=True))
        yield _sheet(data, panel, picks, rows, fixed | picks, selection)


def stamp(data: Data, sheet: Sheet, selection: Selection) -> str:
    """Return the footer of an exported figure or table: its scope, convention, releases and version."""
    extract = data.extract_of(sheet.panel)
    releases = dict.fromkeys(
        f"{row[side + 'terminology']} {row[side + 'release']}"
        for row in sheet.rows
        for side in ("", "old_", "new_")
        if row.get(side + "release") and row.get(side + "terminology")
    )
    scope = [f"Scope: {selection.scope}"] if extract.is_scoped else []
    release = [f"Release: {', '.join(releases)}"] if releases else []
    return ". ".join([*scope, f"Convention: {data.convention}", *release, f"corpusdx {data.version}"])
