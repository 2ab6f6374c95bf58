"""`corpusdx write`."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from corpusdx._base import Names, StrPath, __version__, listed, one_of
from corpusdx._decide import Row, ScopedWarehouse, open_scoped, some
from corpusdx._publish.write import documents, folder, manifest
from corpusdx._publish.write.annotations import Annotations
from corpusdx._publish.write.fixes import Fixes
from corpusdx._publish.write.splits import SplitWriter
from corpusdx._warehouse import spare_memory
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._corpus import MANIFEST
from corpusdx_ingest._files import scratch_folder, sha256
from corpusdx_ingest._formats import WRITERS, writer

MARTS = ("corpora", "findings", "input_files")


def _marts(options: Row) -> list[str]:
    by_option = {
        "without_matches": "leaked_documents",
        "without_contained": "contained_documents",
        "deduplicate": "shared_documents",
        "refine_against": "refined_test_set",
    }
    return [*MARTS, *(mart for key, mart in by_option.items() if options[key])]


def _choose_documents(scoped: ScopedWarehouse, options: Row, splits: StrPath | None) -> None:
    """Duplicates go last, so that none gives way to a document that is then left out."""
    documents.choose(scoped, options["bundles"])
    if splits is not None:
        documents.move_to_splits(scoped, splits)
    if options["without_matches"]:
        documents.leave_out_matches(scoped, options["without_matches"])
    if options["without_contained"]:
        documents.leave_out_contained(scoped)
    if options["deduplicate"]:
        documents.leave_out_duplicates(scoped)


def _choose_annotations(
    scoped: ScopedWarehouse, options: Row, fixes: Fixes | None
) -> tuple[Annotations, Row | None]:
    """The annotations to write, and the log of the fixes."""
    annotations = Annotations(scoped)
    log = fixes.apply(scoped, annotations) if fixes else None
    if options["refine_against"]:
        annotations.refine(options["bundles"], options["refine_against"])
    # Last, so that every other option names labels as the warehouse does.
    annotations.relabel(options["label_map"])
    return annotations, log


def _check_written(
    scoped: ScopedWarehouse, options: Row, written: Sequence[Row], left_out: list[Row], is_merged: bool
) -> None:
    """Refuse a result with no document, and warn of a split with none or of a result with no annotation."""
    if not written:
        reasons = Counter(documents.REASONS[row["reason"]] for row in left_out)
        why = "".join(f" Left out: {count:,} ({reason})." for reason, count in reasons.items())
        raise CorpusdxError(f"{some(options['bundles'])} has no document to write.{why}")
    names = {row["split"] for row in written}
    asked = [] if is_merged else dict.fromkeys(split for _, split in scoped.splits(options["bundles"]))
    if empty := [split for split in asked if split not in names]:
        scoped.warn("empty_split", f"No document is left of the split {some(empty)}, so it has no file.")
    if not any(row["annotations"] for row in written):
        scoped.warn("no_annotations", f"The files have no annotations (scope {scoped.scope}).")


def write_chosen(
    scoped: ScopedWarehouse,
    annotations: Annotations,
    options: Row,
    out: Path,
    warehouse: StrPath | None,
    notes: Row,
    *,
    is_merged: bool = False,
) -> Row:
    """Write the chosen documents, and return the manifest, which also has `notes`.

    `is_merged` says that documents of several splits share a file, although they are of one corpus.
    """
    sources = manifest.sources(scoped, options["bundles"])
    splitter = SplitWriter(scoped, writer(options["to"]), is_mixed=is_merged or bool(sources[1:]))
    files = splitter.file_names()
    if not files:
        _check_written(scoped, options, [], manifest.left_out(scoped), is_merged)
    replaced = folder.to_replace(out, files.values(), warehouse, scoped.con)
    out.mkdir(parents=True, exist_ok=True)
    with scratch_folder(out) as draft:
        with (listing := draft / ".documents").open("w", encoding="utf-8") as lines:
            written = splitter.write(draft, files, lines)
        _check_written(scoped, options, written, left_out := manifest.left_out(scoped), is_merged)
        content = {
            "written_by": f"corpusdx {__version__}",
            "splits": [row | {"sha256": folder.checksum(draft / row["file"])} for row in written],
            **scoped.answer(
                options=options,
                sources=[
                    row | {"annotated_labels": splitter.annotated_labels.get(row["corpus"], [])}
                    for row in sources
                ],
                matched_against=manifest.sources(scoped, options["without_matches"]),
                changes=annotations.changes(),
                losses=splitter.losses(),
                not_stored=manifest.not_stored(scoped, sources),
                left_out=left_out,
                **notes,
            ),
        }
        manifest.write_manifest(draft / MANIFEST, content, listing)
        folder.put_in_place(draft, [row["file"] for row in written], replaced, out)
    return content


def write(
    bundles: Names,
    *,
    out: StrPath,
    to: str,
    scope: str = "all",
    label_map: Mapping[str, str] | None = None,
    without_matches: Names = (),
    without_contained: bool = False,
    deduplicate: bool = False,
    splits: StrPath | None = None,
    refine_against: Names = (),
    fixes: StrPath | None = None,
    project: StrPath | None = None,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Write bundles into the folder `out`, one file for each split, with a manifest.

    `to` is `pubtator`, `bioc-xml`, `bioc-json`, `brat`, `conll`, `jsonl`, `parquet` or `tokens-jsonl`.
    `without_contained` leaves out the documents that `check` has found in a pile of training text.
    `splits` is a table of splits, such as `resplit` writes. `refine_against` names the training bundles of a
    refined test set. `fixes` is a sheet from `review` with verdicts; its rejections are added to the file
    that the project names. Returns the manifest, without its list of the written documents.
    """
    one_of(WRITERS, "format to write", to)
    if not (names := listed(bundles)):
        raise CorpusdxError("Name a corpus, split or bundle to write.")
    if fixes is not None and (scope != "all" or listed(refine_against)):
        raise CorpusdxError(
            "A fix may change what --scope and --refine-against keep. "
            "Write the fixes first, load the result, and filter that."
        )
    sheet = None if fixes is None else Fixes(fixes, project)
    options: Row = {
        "bundles": names,
        "to": to,
        "scope": scope,
        "label_map": dict(sorted((label_map or {}).items())),
        "without_matches": listed(without_matches),
        "without_contained": without_contained,
        "deduplicate": deduplicate,
        "splits": splits and {"file": Path(splits).name, "sha256": sha256(Path(splits).expanduser())},
        "refine_against": listed(refine_against),
        "fixes": sheet and {"file": sheet.path.name, "sha256": sha256(sheet.path)},
    }
    about = [names, options["without_matches"], options["refine_against"]]
    with open_scoped(warehouse, scope, *_marts(options), about=about) as scoped:
        _choose_documents(scoped, options, splits)
        spare_memory(scoped.con)
        annotations, log = _choose_annotations(scoped, options, sheet)
        written = write_chosen(
            scoped,
            annotations,
            options,
            Path(out).expanduser(),
            warehouse,
            {"fixes": log},
            is_merged=bool(splits),
        )
    remembered = {"rejections": sheet.remember_rejections()} if sheet else {}
    return {"folder": os.fspath(out), **written, **remembered}
