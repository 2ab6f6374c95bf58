"""`corpusdx review`."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import count as counting
from pathlib import Path
from typing import Any

from corpusdx._base import StrPath, at_least
from corpusdx._decide import Row, ScopedWarehouse, full_texts, open_scoped, use_terminologies
from corpusdx._inputs import refuse_to_overwrite
from corpusdx._publish.review import ids
from corpusdx._publish.review.rejections import Rejections
from corpusdx._publish.review.sheet import EDITED, check_ending, read_sheet, suggestion_hash, write_sheet
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._ids import link_field, parse_link

COLUMNS = (
    *("rank", "verdict", "context", "suggested_fix", "kind", "detail", "mention", "label", "link", "concept"),
    *EDITED,
    *("occurrences", "corpus", "split", "document_id", "span_start", "span_end", "file", "line", "candidate"),
)
_AT_ONCE = 2000
_CANDIDATES = f"""
create temp table candidates as
select own.*, copy, document, row_number() over (order by rank, own.corpus) as place
from audit_candidates as own
semi join document_sides using (document_key)
inner join ({ids.HASHED_DOCUMENTS}) as hashed using (document_key)
"""


def _present(candidate: Row, annotations: Sequence[ids.Present]) -> ids.Present | None:
    """The annotation that a candidate is about, or None at a bare place."""
    return next((one for one in annotations if one.number == candidate["annotation_index"]), None)


def _field(link: str | None) -> str | None:
    return link and link_field(link)


def _row(candidate: Row, annotations: Sequence[ids.Present], text: str) -> Row:
    start, end = candidate["span_start"], candidate["span_end"]
    present = _present(candidate, annotations)
    row = dict.fromkeys(COLUMNS) | {key: value for key, value in candidate.items() if key in COLUMNS}
    row |= {
        "mention": present.mention if present else text[max(start, 0) : max(end, 0)],
        "label": present and present.label,
        "link": _field(present.link) if present else None,
        "new_label": candidate["suggested_label"],
        "new_link": _field(candidate["suggested_link"]),
        "new_start": candidate["suggested_start"],
        "new_end": candidate["suggested_end"],
    }
    if row["suggested_fix"] == "move":
        row["suggested_fix"] = f"move to ⟦{text[row['new_start'] : row['new_end']]}⟧"
    state = ids.annotation_state(present, annotations) if present else ids.bare_state(start, end, annotations)
    row["candidate"] = ids.CandidateId(
        candidate["kind"], candidate["copy"], candidate["document"], start, end, state, suggestion_hash(row)
    )
    return row


def _rows(scoped: ScopedWarehouse) -> Iterator[Row]:
    """Every candidate as a row of the sheet, in the order of the ranks."""
    sql = "from candidates where place > $done and place <= $done + $size order by place"
    for done in counting(0, _AT_ONCE):
        if not (candidates := scoped.rows(sql, done=done, size=_AT_ONCE)):
            return
        annotations = ids.annotations_of(scoped, (one["document_key"] for one in candidates))
        texts = full_texts(scoped, "raw.documents", annotations)
        for one in candidates:
            yield _row(one, annotations[one["document_key"]], texts[one["document_key"]])


def _identifiers(field: str | None) -> list[str]:
    return [one.identifier for one in link.identifiers] if (link := parse_link(field, "")) else []


def _concept(field: str | None, names: Mapping[str, str]) -> str | None:
    identifiers = _identifiers(field)
    is_named = any(one in names for one in identifiers)
    return "; ".join(names.get(one, one) for one in identifiers) if is_named else None


def _name_concepts(scoped: ScopedWarehouse, rows: Sequence[Row]) -> None:
    """Fill in `concept`, and spell out each suggestion with its label, link and concept."""
    use_terminologies(scoped, None)
    wanted = {one for row in rows for key in ("link", "new_link") for one in _identifiers(row[key])}
    scoped.table("named", "identifier varchar", [(one,) for one in wanted])
    sql = "select identifier, min(name) from known_concepts semi join named using (identifier) group by all"
    names = {identifier: name for identifier, name in scoped.con.execute(sql).fetchall() if name}
    for row in rows:
        row["concept"] = _concept(row["link"], names)
        if new := " ".join(filter(None, (row["new_label"], row["new_link"]))):
            name = _concept(row["new_link"], names)
            word = "to" if row["suggested_fix"] == "relink" else "as"
            row["suggested_fix"] += f" {word} {new}" + (f" ({name})" if name else "")


def _refuse_to_lose_work(path: Path) -> None:
    if not (path.exists() and path.stat().st_size):
        return
    try:
        is_blank = not any(row.verdict or row.is_edited for row in read_sheet(path))
    except CorpusdxError:
        is_blank = False
    if not is_blank:
        raise CorpusdxError(
            f"{path} is there already, and is no blank review sheet. Nothing was written. Name another file."
        )


def review(
    corpus: str,
    *,
    out: StrPath,
    count: int = 100,
    project: StrPath | None = None,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Write the audit's top `count` candidates of a corpus or bundle as a sheet; 0 writes all.

    `out` ends in `.csv` or `.xlsx`. Candidates that the project's `review.rejected` lists are left out.
    `write` applies the verdicts, given the sheet as `fixes`.
    """
    at_least(0, "--count", count)
    check_ending(path := Path(out).expanduser())
    rejections = Rejections(project)
    with open_scoped(warehouse, "all", "audit_candidates", about=[corpus]) as scoped:
        scoped.add_nonempty_side("reviewed", corpus)
        refuse_to_overwrite([path], warehouse, scoped.con, project=project)
        _refuse_to_lose_work(path)
        total = scoped.column(_CANDIDATES)[0]
        chosen: dict[ids.CandidateId, Row] = {}
        rejected = seen = 0
        for row in _rows(scoped):
            if row["candidate"] in rejections:
                rejected += 1
            elif row["candidate"] in chosen:
                chosen[row["candidate"]]["detail"] += f"; {row['detail']}"
            elif count and len(chosen) == count:
                break
            else:
                chosen[row["candidate"]] = row
            seen += 1
        rows = [row | {"candidate": str(candidate)} for candidate, row in chosen.items()]
        _name_concepts(scoped, rows)
        write_sheet(path, COLUMNS, rows)
        return scoped.answer(
            corpus=corpus, sheet=os.fspath(out), rejected=rejected, further=total - seen, candidates=rows
        )
