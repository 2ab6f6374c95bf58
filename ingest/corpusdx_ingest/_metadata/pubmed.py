"""PubMed XML: baseline, update and efetch files."""

import re

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import Element, Source, xml_stream
from corpusdx_ingest._ids import normalise_doi, normalise_pmcid, normalise_pmid
from corpusdx_ingest._metadata import records
from corpusdx_ingest._metadata.records import Article, Heading, Items, Journal, first_year, text_of


def read(source: Source) -> Items:
    numbered = re.match(r"(?:pubmed|medline)([0-9]{2})n([0-9]{4})\b", source.path.name)
    release = int(numbered[1] + numbered[2]) if numbered else None
    for element in xml_stream.elements(
        source, "PubmedArticle", "PubmedBookArticle", "DeleteCitation", "DeleteDocument"
    ):
        if element.tag == "PubmedArticle":
            yield _article(source, element)._replace(release=release)
        elif element.tag == "PubmedBookArticle":
            yield _book(source, element)._replace(release=release)
        else:
            for pmid in element.iterfind("PMID"):
                yield _identified(source, pmid, pmid)._replace(release=release, is_deletion=True)


def _identified(source: Source, record: Element, pmid: Element | None) -> Article:
    line = xml_stream.line(record) or 1
    if pmid is None or not (number := normalise_pmid(text_of(pmid) or "")):
        raise InputError(source.name, line, "the record has no valid PMID. Download the file again.")
    version = pmid.get("Version", "")
    return Article("pubmed", line, number, version=int(version) if re.fullmatch("[0-9]{1,6}", version) else 1)


def _day(date: Element | None) -> int:
    parts = [] if date is None else [text_of(date.find(part)) or "" for part in ("Year", "Month", "Day")]
    digits = "".join(part.zfill(2) for part in parts)
    return int(digits) if re.fullmatch("[0-9]{8}", digits) else 0


def _year(date: Element | None) -> int | None:
    if date is None:
        return None
    return first_year(date.findtext("Year")) or first_year(date.findtext("MedlineDate"))


def _journal(record: Element) -> Journal | None:
    journal, info = "MedlineCitation/Article/Journal/", "MedlineCitation/MedlineJournalInfo/"
    numbers = [*record.iterfind(journal + "ISSN"), record.find(info + "ISSNLinking")]
    return records.named(
        Journal(
            "pubmed",
            records.nlm_id(text_of(record.find(info + "NlmUniqueID"))),
            text_of(record.find(journal + "Title")),
            text_of(record.find(info + "MedlineTA")) or text_of(record.find(journal + "ISOAbbreviation")),
            records.issns(map(text_of, numbers)),
        )
    )


def _article(source: Source, record: Element) -> Article:
    ids = {one.get("IdType"): text_of(one) for one in record.iterfind("PubmedData/ArticleIdList/ArticleId")}
    doi = ids.get("doi") or text_of(record.find("MedlineCitation/Article/ELocationID[@EIdType='doi']"))
    names = record.iterfind("MedlineCitation/MeshHeadingList/MeshHeading/DescriptorName")
    headings = (Heading(records.descriptor(name.get("UI")), text_of(name)) for name in names)
    return _identified(source, record, record.find("MedlineCitation/PMID"))._replace(
        pmcid=normalise_pmcid(ids.get("pmc") or ""),
        doi=normalise_doi(doi or ""),
        revised=_day(record.find("MedlineCitation/DateRevised")),
        title=text_of(record.find("MedlineCitation/Article/ArticleTitle")),
        year=_year(record.find("MedlineCitation/Article/Journal/JournalIssue/PubDate")),
        journal=_journal(record),
        headings=tuple(dict.fromkeys(filter(any, headings))),
    )


def _book(source: Source, record: Element) -> Article:
    def find(path: str) -> Element | None:
        return record.find("BookDocument/" + path)

    return _identified(source, record, find("PMID"))._replace(
        revised=_day(find("DateRevised")),
        title=text_of(find("ArticleTitle")) or text_of(find("Book/BookTitle")),
        # The book's own date may be that of a series, decades before the chapter.
        year=_year(find("ContributionDate")) or _year(find("Book/PubDate")),
    )
