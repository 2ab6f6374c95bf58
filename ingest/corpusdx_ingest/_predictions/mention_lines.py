"""PubTator's mention lines without their titles and abstracts: the text is the gold's of the same id."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from corpusdx_ingest import _formats
from corpusdx_ingest._base import Annotation, Document, Finding
from corpusdx_ingest._corpus import WHOLE, ShardWriter, Staged
from corpusdx_ingest._files import Source, scratch_folder
from corpusdx_ingest._formats import (
    NAMES,
    Format,
    ReadContext,
    is_relation_type,
    plain,
    refuse_if_cut_off,
    unreadable_line,
)
from corpusdx_ingest._ids import parse_link
from corpusdx_ingest._predictions.gold_texts import GoldTexts, require_fitting_offsets, with_gold_text

_ADVICE = (
    "The columns are id, start, end, mention and label. "
    "If the system read another text, add its title and abstract lines."
)
_MENTION = re.compile(r"([^\t]+)\t *(-?\d{1,9}) *\t *(-?\d{1,9}) *\t([^\t]*)\t([^\t]*)(?:\t([^\t]*).*)?")


def _is_passed_over(line: str) -> bool:
    fields = line.split("\t")
    is_relation_or_header = len(fields) >= 4 and bool(fields[0]) and is_relation_type(fields[1])
    return not line.strip() or line.startswith("#") or is_relation_or_header


def _names_other_columns(header: str) -> bool:
    names = [plain(name) for name in header.split("\t")]
    if len(names) < 5 or names[1] not in NAMES["start"]:
        return False
    is_mention = names[3] in (*NAMES["mention"], "entity", "name")
    return "rank" in names or not is_mention or names[4] in (*NAMES["identifier"], "score", "candidates")


def _starts_with_mention(source: Source) -> bool:
    lines = re.split(r"[\r\n]+", source.head())
    first = next((line for line in lines if not _is_passed_over(line)), "")
    return _MENTION.fullmatch(first) is not None and not _names_other_columns(lines[0])


def are_mention_lines(sources: list[Source]) -> bool:
    """Whether some of the files hold only mention lines, and none is in a corpus format."""
    # Copies, so that the heads are let go.
    found = (_formats.detect(replace(source)) for source in sources)
    return not any(form and form.name != _formats.SPAN_TABLE for form in found) and any(
        _starts_with_mention(replace(source)) for source in sources
    )


def _read(gold: GoldTexts, source: Source, context: ReadContext) -> Iterator[Document]:
    documents: dict[str, Document] = {}
    number, line, is_whole = 0, "", True
    for number, line in source.lines():
        mention = _MENTION.fullmatch(line)
        is_whole = bool(mention[5]) if mention else _is_passed_over(line)
        if mention:
            if (name := mention[1].strip(" \ufeff")) not in documents:
                documents[name] = with_gold_text(gold, name, source.name, number)
            span = int(mention[2]), int(mention[3])
            documents[name].annotations.append(
                Annotation(mention[5].strip(), [span], mention[4], mention[6] or None, number)
            )
        elif not is_whole:
            unreadable_line(context, number, line, "a mention (id, start, end, text and label)", None)
    if not is_whole:
        refuse_if_cut_off(source, number, line)
    yield from documents.values()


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
            require_fitting_offsets(documents, _ADVICE)
            shards.add_findings(shards.link_findings, WHOLE)
        yield Staged("predictions", folder, ["pubtator"], [WHOLE], options)
