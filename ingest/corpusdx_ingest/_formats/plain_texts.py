"""Texts with no annotations: one a file, a table's row or a PubMed record. Read only when asked for."""

from collections.abc import Iterator

from corpusdx_ingest._base import Document, InputError, Passage
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._formats import _table_texts
from corpusdx_ingest._formats._choices import field_option
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import file_name
from corpusdx_ingest._formats._unknown_files import not_a_corpus

_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".arrow")
_PUBMED_RECORDS = ("PubmedArticle", "PubmedBookArticle")


def _is_table(source: Source) -> bool:
    return file_name(source).lower().endswith(_TABLES)


def _is_pubmed(source: Source) -> bool:
    return xml_stream.root_name(source) in ("PubmedArticleSet", *_PUBMED_RECORDS)


def _abstracts(source: Source) -> Iterator[Document]:
    """The title and abstract of each record of PubMed XML."""
    for record in xml_stream.elements(source, *_PUBMED_RECORDS):
        line = xml_stream.line(record)
        if not (pmid := (record.findtext("*/PMID") or "").strip()):
            raise InputError(source.name, line, "the record has no PMID. Download the file again.")
        title, abstract = (
            " ".join(" ".join(map(xml_stream.text, record.iterfind(path))).split())
            for path in (".//ArticleTitle", ".//Abstract/AbstractText")
        )
        text = f"{title}\n{abstract}" if abstract else title
        passages = [Passage("title", 0, len(title))]
        passages += [Passage("abstract", len(title) + 1, len(text))] if abstract else []
        yield Document(pmid, text, passages, line=line, infons={"pmid": pmid})


def detect(source: Source) -> bool:
    name = file_name(source)
    if _is_pubmed(source):
        return True
    if _table_texts.ABOUT_THE_CORPUS.match(name) or not_a_corpus(source):
        return False
    if _is_table(source):
        return _table_texts.in_table(source, {}) is not None
    return (name.lower().endswith((".txt", ".text")) or "." not in name) and "\0" not in source.head()


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    if _is_pubmed(source):
        yield from _abstracts(source)
    elif not _is_table(source):
        if "\0" in (text := source.text()):
            raise InputError(source.name, 1, "this is a binary file, not a text.")
        yield Document(_table_texts.key(file_name(source)), text, line=1)
    elif texts := _table_texts.in_table(source, context.options):
        yield from (make() for _, make in texts.entries())
    else:
        raise InputError(source.name, 1, f"found no column of texts. Name it with {field_option('text')}.")


FORMAT = Format("text", detect, read)
