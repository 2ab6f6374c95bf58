"""Reads a file that names documents in order: by id, by text, or by both."""

from pathlib import Path

from corpusdx_ingest import _formats
from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import Source, find_files, read_ids
from corpusdx_ingest._predictions.entries import Entries, Entry
from corpusdx_ingest._predictions.gold_texts import GoldTexts


def _of_records(entries: list[Entry]) -> list[Entry]:
    first = entries[0]
    if len(entries) == 1 and not (first.id or first.text) and first.items:
        return [Entry(first.file, first.line, text=str(one)) for one in first.items]
    for entry in entries:
        if entry.is_row and entry.items and not entry.text:
            # A record of an id and a text looks like a prediction.
            entry.text = entry.items[0].get("text")
    return entries


def _of_file(source: Source, gold: GoldTexts) -> list[Entry]:
    form = _formats.detect(source)
    is_corpus = form is not None and form.name not in (_formats.SPAN_TABLE, "text-spans")
    if not is_corpus and (entries := Entries(gold, {}).of(source)):
        return _of_records(entries)
    if form:
        return [
            Entry(source.name, one.line, id=one.id if one.has_own_id else None, text=one.text)
            for one in _formats.read(form, source, _formats.ReadContext(source))
        ]
    lines = [(number, line) for number, line in source.lines() if line.strip()]
    if 2 * sum(" " in line.strip() and line.strip() not in gold for _, line in lines) > len(lines):
        return [Entry(source.name, number, text=line) for number, line in lines]
    return [Entry(source.name, one.line, id=one.text) for one in read_ids(source)]


def named_documents(path: Path, gold: GoldTexts) -> list[Entry]:
    """The documents of a corpus file, of records, or of a list with an id or a text on each line."""
    with find_files([path]) as files:
        entries = [entry for found in files for entry in _of_file(found.source, gold)]
    if not entries:
        raise InputError(str(path), None, "names no documents.")
    for entry in entries:
        if entry.id is None and entry.text in gold:
            entry.id, entry.text = entry.text, None
        if not (entry.id or entry.text or entry.tokens):
            raise entry.wrong("this names no document: it has neither an id nor a text.")
    return entries
