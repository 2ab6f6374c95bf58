"""From files of predictions to shards shaped like those of a corpus."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from corpusdx_ingest import _formats
from corpusdx_ingest._base import Finding, InputError
from corpusdx_ingest._corpus import (
    WHOLE,
    Request,
    ShardWriter,
    Staged,
    is_standoff,
    plan_own_files,
    stage,
    stem,
)
from corpusdx_ingest._files import Source, find_files, scratch_folder
from corpusdx_ingest._formats import ReadContext
from corpusdx_ingest._ids import parse_link
from corpusdx_ingest._predictions import mention_lines, records
from corpusdx_ingest._predictions.entries import Entries, Entry
from corpusdx_ingest._predictions.gold_texts import GoldTexts
from corpusdx_ingest._predictions.grounding import Grounding
from corpusdx_ingest._predictions.named_documents import named_documents


@dataclass
class Predicted:
    staged: Staged
    read_as: str
    placements: list[tuple[int, int, int, str]] = field(default_factory=list)
    """File order, document order, annotation index and placement, where that is not `offsets`."""
    candidates: list[tuple[int, int, int, int, str]] = field(default_factory=list)
    """The same three numbers, then the place and the link."""


def _entries(source: Source, gold: GoldTexts, request: Request, has_order: bool) -> list[Entry] | None:
    """The entries of a file, unless it is for a corpus reader or holds no predictions."""
    form = _formats.detect(source)
    if form and form.name not in (*_formats.GENERAL, "pubtator") and not has_order:
        return None
    if form and form.name == "pubtator" and "|t|" in source.head():
        return None
    try:
        entries = Entries(gold, request.reader).of(source)
    except InputError:
        if form and form.name != _formats.SPAN_TABLE:
            return None
        raise
    if not entries or has_order or records.is_beyond_corpus_readers(entries, request.reader):
        return entries or None
    is_for_corpus_reader = form and (form.name != _formats.SPAN_TABLE or request.texts or entries[0].text)
    return None if is_for_corpus_reader or all(entry.items is None for entry in entries) else entries


@contextmanager
def _stage_entries(
    files: list[tuple[Source, list[Entry] | None]], gold: GoldTexts, request: Request, grounding: Grounding
) -> Iterator[Predicted]:
    with scratch_folder() as folder:
        predicted = Predicted(Staged("predictions", folder, [], [WHOLE], request.reader), "")
        every, kinds = [], set()
        with ShardWriter(folder, "all", "predictions", partial(parse_link, options=request.reader)) as shards:
            for order, (source, entries) in enumerate(files):
                if entries is None:
                    message = "The file holds no predictions of the kind that the others do."
                    shards.add_findings([Finding("skipped_file", "info", message, source.name)], None)
                    continue
                context = ReadContext(source, request.reader)
                outputs, kind = records.read_entries(entries, gold, context, grounding)
                every += outputs
                kinds.add(kind)
                for position, output in enumerate(outputs):
                    document = output.document
                    shards.add_document(document, {}, WHOLE, source.name, order, position)
                    for index, (placement, offered) in output.extras.items():
                        one, at = document.annotations[index], (order, position, index)
                        predicted.placements += [(*at, placement)] if placement != "offsets" else []
                        for place, given in offered:
                            if link := shards.link(given, one.label, source.name, one.line, document.id):
                                predicted.candidates.append((*at, place, link))
                # A document that the gold lacks is reported as such, not for each span outside its text.
                textless = {output.document.id for output in outputs if not output.document.text}
                shards.add_findings(
                    (one for one in context._findings if one.document_id not in textless), WHOLE
                )
            records.require_strings_in_texts(every)
            shards.add_findings(shards.link_findings, WHOLE)
        predicted.read_as = "; ".join(sorted(kinds))
        yield predicted


def _lend_texts(sources: list[Source], gold: GoldTexts, folder: Path) -> tuple[Path, ...]:
    """Write the gold's texts for the standoff files, if those come without any."""
    names = [Path(source.name).name for source in sources]
    if any(name.lower().endswith(".txt") for name in names):
        return ()
    lent = False
    for source, name in zip(sources, map(stem, names), strict=True):
        if (
            len(gold.get(name, ())) == 1
            and (form := _formats.detect(replace(source)))
            and is_standoff(form.name)
        ):
            (folder / f"{name}.txt").write_bytes(gold[name][0].text.encode())
            lent = True
    return (folder,) if lent else ()


def _one_by_one(sources: list[Source], request: Request) -> Request:
    """Name each file of a folder of predictions, as a corpus's folder may not have a document twice."""
    are_on_disk = all(Path(one.name).resolve() == one.path.resolve() for one in sources)
    forms = {form and form.name for form in (_formats.detect(replace(one)) for one in sources)}
    if (
        len(sources) > 1
        and are_on_disk
        and len(forms) == 1
        and (name := forms.pop())
        and not is_standoff(name)
    ):
        return replace(request, paths=tuple((WHOLE, Path(one.name)) for one in sources))
    return request


@contextmanager
def stage_predictions(
    request: Request, gold: GoldTexts, grounding: Grounding, order: Path | None
) -> Iterator[Predicted]:
    """Read predictions of any kind. `order` names the documents of lists that have no ids."""
    with find_files(path for _, path in request.paths) as found, scratch_folder() as folder:
        sources = [one.source for one in found]
        if not order and mention_lines.are_mention_lines(sources):
            with mention_lines.stage_mention_lines(sources, gold, request.reader) as staged:
                yield Predicted(staged, "pubtator")
            return
        # Copies, so that the heads are let go.
        files = [(one, _entries(replace(one), gold, request, bool(order))) for one in sources]
        entries = [entry for _, own in files for entry in own or ()]
        if order and (unnamed := [entry for entry in entries if entry.id not in gold]):
            records.name_in_order(
                unnamed if len(unnamed) == len(entries) else entries, named_documents(order, gold)
            )
        elif order:
            raise InputError(
                str(request.paths[0][1]), None, "--order is for lists that have no ids. Leave it out."
            )
        if entries:
            with _stage_entries(files, gold, request, grounding) as predicted:
                yield predicted
            return
        lent = () if request.texts else _lend_texts(sources, gold, folder)
        request = replace(_one_by_one(sources, request), texts=request.texts or lent)
        with plan_own_files(request) as plan, stage(plan) as staged:
            yield Predicted(staged, ", ".join(staged.formats) + (" on the gold's texts" if lent else ""))
