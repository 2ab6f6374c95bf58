"""Writes stored documents with annotations that another command has worked out."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from corpusdx._base import StrPath
from corpusdx._decide import Row, ScopedWarehouse
from corpusdx._publish.write import documents
from corpusdx._publish.write.annotations import Annotations
from corpusdx._publish.write.api import MARTS, write_chosen
from corpusdx_ingest._corpus import WHOLE

VERSION_MARTS = MARTS

_COLUMNS = (
    "document_key bigint, annotation_index int, label varchar, mention varchar, "
    "span_start int, span_end int, fragments int[][], link varchar"
)


class NewAnnotation(NamedTuple):
    label: str
    fragments: Sequence[tuple[int, int]]
    mention: str
    link: str | None


def write_version(
    scoped: ScopedWarehouse,
    bundles: Sequence[str],
    version: Mapping[int, Sequence[NewAnnotation]],
    *,
    keep_splits: bool,
    out: StrPath,
    to: str,
    warehouse: StrPath | None,
    notes: Row,
) -> Row:
    """Write those documents of `bundles` whose keys `version` has. `notes` go into the manifest."""
    documents.choose(scoped, bundles)
    scoped.table("kept", "document_key bigint", [(key,) for key in version])
    scoped.con.execute("delete from chosen where document_key not in (from kept)")
    if not keep_splits:
        scoped.con.execute("update chosen set split = ?", [WHOLE])
    rows = (
        (key, index, label, mention, pieces[0][0], pieces[-1][1], pieces if pieces[1:] else None, link)
        for key, own in version.items()
        for index, (label, pieces, mention, link) in enumerate(own)
    )
    scoped.table("new_annotations", _COLUMNS, rows)
    annotations = Annotations(scoped)
    annotations.replace("select *, false as is_part, true as is_aligned from new_annotations")
    options = {"bundles": bundles, "to": to, "scope": scoped.scope, "without_matches": []}
    folder = Path(out).expanduser()
    return write_chosen(scoped, annotations, options, folder, warehouse, notes, is_merged=True)
