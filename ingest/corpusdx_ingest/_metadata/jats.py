"""JATS: the front matter of an article, or of each one in a set."""

from corpusdx_ingest._base import Finding
from corpusdx_ingest._files import Element, Source, xml_stream
from corpusdx_ingest._ids import normalise_doi, normalise_pmcid, normalise_pmid
from corpusdx_ingest._metadata import records
from corpusdx_ingest._metadata.records import Article, Items, Journal, first_year, text_of

# Other kinds of date, such as pmc-release and epreprint, are no date of publication.
_DATE_ORDER = ("ppub", "epub-ppub", "print", "collection", "epub", "electronic", "online", "online-only", "")


def read(source: Source) -> Items:
    for article in xml_stream.elements(source, "{*}article", named_characters=True):
        line = xml_stream.line(article) or 1
        if (meta := article.find("{*}front/{*}article-meta")) is None:
            message = "The article has no <article-meta>, so it gives no metadata."
            yield Finding("metadata_without_id", "warning", message, source.name, line)
            continue
        ids = {one.get("pub-id-type"): text_of(one) for one in reversed(meta.findall("{*}article-id"))}
        is_whole_file = article.getparent() is None
        yield Article(
            "jats",
            line,
            pmid=normalise_pmid(ids.get("pmid") or ""),
            pmcid=normalise_pmcid(ids.get("pmcid") or ids.get("pmc") or ""),
            doi=normalise_doi(ids.get("doi") or ""),
            alias=source.path.name.removesuffix(".gz") if is_whole_file else None,
            title=text_of(meta.find("{*}title-group/{*}article-title")),
            year=_year(meta),
            journal=_journal(article.find("{*}front/{*}journal-meta")),
        )


def _year(meta: Element) -> int | None:
    years = []
    for date in meta.iterfind("{*}pub-date"):
        kind = (date.get("pub-type") or date.get("date-type") or "pub").lower()
        if kind in ("pub", "publication", "original-publication"):
            kind = date.get("publication-format", "").lower()
        year = first_year(text_of(date.find(".//{*}year")) or date.get("iso-8601-date") or text_of(date))
        if year and kind in _DATE_ORDER:
            years.append((_DATE_ORDER.index(kind), year))
    return min(years)[1] if years else None


def _journal(meta: Element | None) -> Journal | None:
    if meta is None:
        return None
    ids = {one.get("journal-id-type"): text_of(one) for one in meta.iterfind("{*}journal-id")}
    title = text_of(meta.find(".//{*}journal-title")) or text_of(meta.find(".//{*}abbrev-journal-title"))
    numbers = records.issns(map(text_of, meta.iterchildren("{*}issn", "{*}issn-l")))
    nlm_id = records.nlm_id(ids.get("nlm-journal-id"))
    return records.named(Journal("jats", nlm_id, title or ids.get("iso-abbrev"), ids.get("nlm-ta"), numbers))
