"""`corpusdx agree`."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corpusdx._base import StrPath, at_least, listed_paths, one_of
from corpusdx._decide import SCOPED_MARTS, Row, ScopedWarehouse, open_scoped, some
from corpusdx._publish.agree import disagreements, folders
from corpusdx._publish.agree.measures import Agreement
from corpusdx._publish.agree.versions import Document, other_texts, read_documents
from corpusdx._publish.write.version import VERSION_MARTS, NewAnnotation, write_version
from corpusdx._warehouse import locate, reading
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._formats import WRITERS


def _are_paths(names: Sequence[str], warehouse: StrPath | None) -> bool:
    """Whether all the names are paths. A corpus often has its folder's name, and then the corpus is meant."""
    if not all(Path(name).expanduser().exists() for name in names):
        return False
    if not locate(warehouse).exists():
        return True
    with reading(warehouse) as con:
        splits = con.execute("select corpus, split from raw.splits").fetchall()
    if names[1:]:
        return not {name for corpus, split in splits for name in (corpus, f"{corpus}/{split}")} >= set(names)
    return [corpus for corpus, _ in splits].count(names[0]) < 2


@contextmanager
def _source(
    names: list[str], marts: Sequence[str], warehouse: StrPath | None
) -> Iterator[tuple[StrPath | None, list[str]]]:
    """Yield the warehouse that has the annotators, and their names in it."""
    if _are_paths(names, warehouse):
        with folders.loaded([Path(name).expanduser() for name in names], [*SCOPED_MARTS, *marts]) as source:
            yield source
    else:
        yield warehouse, names


def _annotators(scoped: ScopedWarehouse, names: list[str]) -> list[str]:
    """Make each annotator a side. A bundle that is named alone has a split for each."""
    annotators = names if names[1:] else [f"{corpus}/{split}" for corpus, split in scoped.splits(names)]
    if len(annotators) < 2:
        raise CorpusdxError(
            f"{names[0]} has one split, and so one annotator. Name a bundle for each annotator, "
            "or the folder that has a folder for each."
        )
    splits = [split for annotator in annotators for split in scoped.splits(annotator)]
    if twice := [f"{corpus}/{split}" for corpus, split in splits if splits.count((corpus, split)) > 1]:
        raise CorpusdxError(f"Two of the annotators have {twice[0]}, which would agree with itself.")
    for annotator in annotators:
        scoped.add_nonempty_side(annotator, annotator)
    return annotators


def _write_majority(
    scoped: ScopedWarehouse,
    annotators: list[str],
    documents: Sequence[Document],
    linkers: set[str],
    out: StrPath,
    to: str,
    warehouse: StrPath | None,
) -> Row:
    kept: dict[int, list[NewAnnotation]] = {}
    ties: list[Row] = []
    for document in documents:
        spans, own_ties = disagreements.majority(document, linkers)
        ties += own_ties
        kept[document.first.key] = [
            NewAnnotation(span.label, span.fragments, span.mention(document.text), link)
            for span, link in spans
        ]
    corpora = [corpus for name in annotators for corpus in {corpus for corpus, _ in scoped.splits(name)}]
    written = write_version(
        scoped,
        annotators,
        kept,
        # Splits that tell annotators apart say nothing about the documents.
        keep_splits=len(set(corpora)) == len(corpora),
        out=out,
        to=to,
        warehouse=warehouse,
        notes={"ties": ties},
    )
    return {"folder": os.fspath(out), **{key: written[key] for key in ("splits", "losses", "ties")}}


def agree(
    annotators: StrPath | Iterable[StrPath],
    *,
    scope: str = "all",
    skip_empty: bool = False,
    majority: StrPath | None = None,
    to: str = "brat",
    resamples: int = 1000,
    seed: int = 0,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Measure the span, token and link agreement of annotators, and list their disagreements.

    `annotators` are bundles or paths, one for each annotator; or one corpus with a split for each, or one
    folder with a folder for each. `skip_empty` takes a document without annotations as not done. `majority`
    is a folder into which the majority's version is written, in the format `to`.
    """
    at_least(0, "--resamples", resamples)
    at_least(0, "--seed", seed)
    one_of(WRITERS, "format to write", to)
    if not (given := [os.fspath(name) for name in listed_paths(annotators)]):
        raise CorpusdxError("Name a bundle or a folder for each annotator.")
    marts = () if majority is None else VERSION_MARTS
    with (
        _source(given, marts, warehouse) as (source, bundles),
        open_scoped(source, scope, *marts, about=[bundles]) as scoped,
    ):
        names = _annotators(scoped, bundles)
        documents = read_documents(scoped, names, skip_empty=skip_empty)
        apart = other_texts(scoped, documents)
        if not (shared := [document for document in documents if len(document.versions) > 1]):
            raise CorpusdxError(f"No two of {some(names)} have a document with the same text.")
        linkers = {name for one in documents for name, own in one.versions.items() if any(own.values())}
        agreement = Agreement(shared, linkers, resamples, seed)
        written = None
        if majority is not None:
            written = _write_majority(scoped, names, documents, linkers, majority, to, warehouse)
        return scoped.answer(
            annotators=[
                {
                    "annotator": name,
                    "documents": sum(name in document.versions for document in documents),
                    "compared": sum(name in document.versions for document in shared),
                }
                for name in names
            ],
            compared=len(shared),
            **agreement.figures(),
            labels=agreement.by_label(),
            pairs=agreement.by_pair(names),
            documents=agreement.by_document(),
            disagreements=[row for one in shared for row in disagreements.disagreements(one, linkers)],
            other_texts=apart,
            majority=written,
            resamples=resamples,
            seed=seed,
        )
