"""MeSH XML: descriptors and supplementary records."""

import re
from typing import Any

import pyarrow as pa

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._terminology import mesh_chunks
from corpusdx_ingest._terminology.curies import curie
from corpusdx_ingest._terminology.term import Notes, Term, to_batches

RECORD_OF_ROOT = {"DescriptorRecordSet": "DescriptorRecord", "SupplementalRecordSet": "SupplementalRecord"}

_YEAR_IN_NAME = re.compile(r"(?:desc|supp)[_-]?((?:19|20)\d\d)(?!\d)[^/]*$", re.IGNORECASE)
_YEAR_IN_DTD = re.compile(r"<!DOCTYPE[^>]*?(?:recordset_|desc|supp)((?:19|20)\d\d)\d*\.dtd", re.IGNORECASE)
_TREE_NUMBER = re.compile(mesh_chunks.TREE_NUMBER)


def _identifier(text: str) -> str:
    """The CURIE of a MeSH id, without the star that marks a supplementary record's main descriptor."""
    return curie(f"MESH:{text.strip().lstrip('*')}")


def _term(source: Source, record: Any, line: int | None) -> Term:
    """Read one record. Ids and names nested deeper in it belong to other records, and are passed over."""
    id_tag, name_tag = mesh_chunks.OWN_TAGS[record.tag]
    ids, name, mapped, numbers, synonyms = [], None, [], [], []
    for element in record.iter("String", "DescriptorUI", "TreeNumber", id_tag):
        tag, parent = element.tag, element.getparent()
        if tag == "String":
            holder = parent.tag
            if holder == "Term":
                if parent.get("IsPermutedTermYN") != "Y":
                    synonyms.append(xml_stream.text(element).strip())
            elif holder == name_tag and parent.getparent() is record:
                name = xml_stream.text(element).strip() or None
        elif parent is record and tag == id_tag:
            ids.append(element.text or "")
        elif tag == "TreeNumber":
            numbers.append((element.text or "").strip())
        elif parent is not record and parent.getparent().tag == "HeadingMappedTo":
            mapped.append(_identifier(element.text or ""))
    if len(ids) != 1 or not ids[0].strip():
        raise InputError(source.name, line, f"a {record.tag} needs exactly one {id_tag}.")
    for number in numbers:
        if not _TREE_NUMBER.fullmatch(number):
            cause = f"{ids[0].strip()} has the tree number {number!r}, which is not of the form C04.588."
            raise InputError(source.name, line, cause)
    if id_tag == "DescriptorUI":
        return Term(_identifier(ids[0]), line, name, "descriptor", (), synonyms, numbers)
    return Term(_identifier(ids[0]), line, name, "supplementary", mapped, synonyms)


def read(source: Source, notes: Notes) -> list[pa.RecordBatch]:
    if year := _YEAR_IN_NAME.search(source.name) or _YEAR_IN_DTD.search(source.head()):
        notes.version = year[1]
    tag = RECORD_OF_ROOT[xml_stream.root_name(source) or ""]
    streamed = (_term(source, record, xml_stream.line(record)) for record in xml_stream.elements(source, tag))
    return mesh_chunks.read(source, tag) or to_batches(streamed, source.name)
