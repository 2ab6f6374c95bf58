"""NLM Catalog XML: journals, with their MeSH headings."""

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._metadata import records
from corpusdx_ingest._metadata.records import Items, Journal, text_of


def read(source: Source) -> Items:
    for record in xml_stream.elements(source, "NLMCatalogRecord"):
        if not (nlm_id := records.nlm_id(text_of(record.find("NlmUniqueID")))):
            cause = "the record has no NlmUniqueID. Download the file again."
            raise InputError(source.name, xml_stream.line(record) or 1, cause)
        numbers = (one for one in record.iterchildren("ISSN", "ISSNLinking") if one.get("ValidYN") != "N")
        names = map(text_of, record.iterfind("MeshHeadingList/MeshHeading/DescriptorName"))
        yield Journal(
            "catalog",
            nlm_id,
            (text_of(record.find("TitleMain/Title")) or "").removesuffix(".") or None,
            text_of(record.find("MedlineTA")),
            records.issns(map(text_of, numbers)),
            tuple(sorted(set(filter(None, names)))),
        )
