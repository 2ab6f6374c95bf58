"""PubTator's mention lines without their titles and abstracts: the text is the gold's of the same id."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from corpusdx_ingest import InputError, Source, _formats
from corpusdx_ingest._base import Annotation, Document, Finding
from corpusdx_ingest._corpus import WHOLE, ShardWriter, Staged
from corpusdx_ingest._files import scratch_folder
from corpusdx_ingest._formats import (
    Format,
    ReadContext,
    is_relation_type,
    quote,
    refuse_if_cut_off,
    unreadable_line,
)
from corpusdx_ingest._ids import parse_link

GoldTexts = Mapping[str, list[Document]]
"""For each id of the gold, its different texts."""

_MENTION = re.compile(r"([^\t]+)\t *(-?\d{1,9}) *\t *(-?\d{1,9}) *\t([^\t]*)\t([^\t]*)(?:\t([^\t]*).*)?")


def _is_passed_over(line: str) -> bool:
    fields = line.split("\t")
    is_relation_or_header = len(fields) >= 4 and bool(fields[0]) and is_relation_type(fields[1])
    return not line.strip() or line.startswith("#") or is_relation_or_header


def _starts_with_mention(source: Source) -> bool:
    lines = (line for line in re.split(r"[\r\n]+", source.head()) if not _is_passed_over(line))
    return _MENTION.fullmatch(next(lines, "")) is not None


def are_mention_lines(sources: list[Source]) -> bool:
    """Whether some of the files hold only mention lines, and none is in a corpus format."""
    # Copies, so that the heads are let go.
    found = (_formats.detect(replace(source)) for source in sources)
    return not any(form and form.name != _formats.SPAN_TABLE for form in found) and any(
        _starts_with_mention(replace(source)) for source in sources
    )


def _document(gold: GoldTexts, name: str, source: Source, line: int) -> Document:
    """A predicted document with the gold's text for its id, or with no text if the gold lacks the id."""
    first, *others = gold.get(name) or [Document(name, "")]
    if others:
        cause = (
            f"the gold has {len(others) + 1} different texts with the id {name}, and nothing says which this "
            "line is about. Add the title and abstract lines, or score one split at a time."
        )
        raise InputError(source.name, line, cause)
    return Document(name, first.text, list(map(replace, first.passages)), line=line, file=source.name)


def _read(gold: GoldTexts, source: Source, context: ReadContext) -> Iterator[Document]:
    documents: dict[str, Document] = {}
    number, line, is_whole = 0, "", True
    for number, line in source.lines():
        mention = _MENTION.fullmatch(line)
        is_whole = bool(mention[5]) if mention else _is_passed_over(line)
        if mention:
            if (name := mention[1].strip(" \ufeff")) not in documents:
                documents[name] = _document(gold, name, source, number)
            span = int(mention[2]), int(mention[3])
            documents[name].annotations.append(
                Annotation(mention[5].strip(), [span], mention[4], mention[6] or None, number)
            )
        elif not is_whole:
            unreadable_line(context, number, line, "a mention (id, start, end, text and label)", None)
    if not is_whole:
        refuse_if_cut_off(source, number, line)
    yield from documents.values()


def _require_gold_offsets(documents: list[Document]) -> None:
    """Refuse mention lines whose offsets do not fit the gold's text."""
    every = [(document, one) for document in documents if document.text for one in document.annotations]
    astray = [(document, one) for document, one in every if not one.is_aligned]
    if 2 * len(astray) > len(every):
        document, first = astray[0]
        start, end = first.fragments[0]
        cause = (
            f"{len(astray):,} of {len(every):,} mentions are not at their offsets in the gold's text: it has "
            f"{quote(document.text[start:end])}, not {quote(first.text or '')}. The columns are id, start, "
            "end, mention and label. If the system read another text, add its title and abstract lines."
        )
        raise InputError(str(document.file), first.line, cause)


def _add_file(
    shards: ShardWriter, gold: GoldTexts, source: Source, order: int, options: Mapping[str, Any]
) -> list[Document]:
    context = ReadContext(source, options)
    form = Format("pubtator", _starts_with_mention, partial(_read, gold))
    documents = list(_formats.read(form, source, context))
    for position, document in enumerate(documents):
        shards.add_document(document, {}, WHOLE, source.name, order, position)
    # A document that the gold lacks is reported as such, not for each span outside its empty text.
    findings = (one for one in context._findings if one.document_id is None or one.document_id in gold)
    shards.add_findings(findings, WHOLE)
    return documents


@contextmanager
def stage_mention_lines(
    sources: list[Source], gold: GoldTexts, options: Mapping[str, Any]
) -> Iterator[Staged]:
    """As `stage`, for files of which `are_mention_lines` holds."""
    with scratch_folder() as folder:
        with ShardWriter(folder, "lines", "predictions", partial(parse_link, options=options)) as shards:
            documents = []
            for order, source in enumerate(map(replace, sources)):
                if _starts_with_mention(source):
                    documents += _add_file(shards, gold, source, order, options)
                elif not source.head().strip():
                    continue
                elif _formats.looks_broken(source):
                    raise _formats.why_unreadable(source)
                else:
                    message = "The file holds no mention lines."
                    shards.add_findings([Finding("skipped_file", "info", message, source.name)], None)
            _require_gold_offsets(documents)
            shards.add_findings(shards.link_findings, WHOLE)
        yield Staged("predictions", folder, ["pubtator"], [WHOLE], options)
