"""The formats of metadata files, and telling them apart."""

from collections.abc import Callable

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import Found, Source, root_name
from corpusdx_ingest._metadata import catalog, jats, pubmed, table
from corpusdx_ingest._metadata.records import Items

READERS: dict[str, Callable[[Source], Items]] = {
    "pubmed": pubmed.read,
    "jats": jats.read,
    "nlm-catalog": catalog.read,
    "table": table.read,
    "ids": table.read_list,
}
_ROOTS = {
    "PubmedArticleSet": "pubmed",
    "PubmedBookArticleSet": "pubmed",
    "PubmedArticle": "pubmed",
    "PubmedBookArticle": "pubmed",
    "article": "jats",
    "pmc-articleset": "jats",
    "OAI-PMH": "jats",
    "NLMCatalogRecordSet": "nlm-catalog",
    "NLMCatalogRecord": "nlm-catalog",
}

EXPECTED = (
    "Give PubMed XML, JATS, NLM Catalog XML, a list of PMIDs, or a CSV or TSV file whose header has an id "
    "(pmid, pmcid, doi or document_id) and a fact (year, journal, nlm_id, issn or mesh)."
)


def detect(found: Found) -> str | None:
    """The file's format. None if it was found in a folder and is not metadata."""
    source = found.source
    root, head = root_name(source), source.head()
    if root in _ROOTS:
        return _ROOTS[root]
    if not root and "\0" not in head and not head.startswith("%PDF"):
        if table.is_table(source, needs_facts=not found.is_named):
            return "table"
        if found.is_named and table.is_list(source):
            return "ids"
    is_broken_xml = not root and source.path.name.lower().endswith(("xml", "xml.gz"))
    if found.is_named or is_broken_xml:
        what = f"XML with the root <{root}>" if root else "not metadata" if head.strip() else "empty"
        if not root and "\0" in head:
            what = "binary"
        raise InputError(source.name, 1, f"the file is {what}. {EXPECTED}")
    return None
