"""The fast reader of MeSH XML: it reads chunks of whole records on several cores.

It gives up on a file that is not laid out as NLM's are; `mesh.py` then reads or refuses that file.
"""

import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusdx_ingest._base import cores
from corpusdx_ingest._files import Source
from corpusdx_ingest._terminology.term import SCHEMA
from corpusdx_ingest._terminology.xml_byte_index import Irregular, TagIndex, Tags, require_well_formed

CHUNK_BYTES = 2**22
TREE_NUMBER = r"[A-Z][0-9][0-9](?:\.[0-9]+)*"
OWN_TAGS = {
    "DescriptorRecord": ("DescriptorUI", "DescriptorName"),
    "SupplementalRecord": ("SupplementalRecordUI", "SupplementalRecordName"),
}
_ACCESSION = r"\*?[CD][0-9]+"
_PLAIN_START = re.compile(
    rb"""(?:<\?xml\s+version\s*=\s*["']1\.0["'](?:\s+encoding\s*=\s*["'](?i:utf-8)["'])?\s*\?>)?"""
    rb"(?:\s|<!--(?:[^-]|-[^-])*+-->|<!DOCTYPE[^\[<>]*>)*+<(\w+)[^<>]*>"
)


def _chunks(source: Source, tag: str) -> Iterator[tuple[bytes, int]]:
    """Each chunk as an XML document of its own, and the number of lines before it."""
    with source.open() as stream:
        rest = stream.read(CHUNK_BYTES)
        if not (start := _PLAIN_START.match(rest)):
            raise Irregular
        opening, closing, end = b"<%s>" % start[1], b"</%s>" % start[1], f"</{tag}>".encode()
        require_well_formed(start[0] + closing)
        rest, lines = rest[start.end() :], start[0].count(b"\n")
        while block := stream.read(CHUNK_BYTES):
            whole, cut, rest = (rest + block).rpartition(end)
            if not cut:
                raise Irregular
            yield b"".join((opening, whole, cut, closing)), lines
            lines += whole.count(b"\n")
        yield opening + rest, lines


def _lists(index: TagIndex, records: Tags, parents: Tags, path: str, pattern: str | None) -> pa.ListArray:
    """For each record, the texts at the path from `parents`. They must match the pattern."""
    tags = index.below(parents, path)
    items = pc.utf8_trim_whitespace(index.texts(tags, path.rpartition("/")[2]))
    if pattern and pc.all(pc.match_substring_regex(items, f"^{pattern}$")).as_py() is False:
        raise Irregular
    return pa.ListArray.from_arrays(
        np.append(np.searchsorted(tags, records), len(tags)).astype(np.int32), items
    )


def _as_identifiers(accessions: pa.ListArray) -> pa.ListArray:
    spelt = pc.binary_join_element_wise("MESH:", pc.utf8_ltrim(accessions.values, "*"), "")
    return pa.ListArray.from_arrays(accessions.offsets, spelt)


def _only_items(lists: pa.ListArray) -> pa.Array:
    if (np.diff(lists.offsets) != 1).any():
        raise Irregular
    return lists.values


def _batch(chunk: bytes, lines_before: int, tag: str) -> pa.RecordBatch:
    index, (id_tag, name_tag) = TagIndex(chunk), OWN_TAGS[tag]
    records = index.level(1)
    if not len(records) == len(index.named(records, tag)) == chunk.count(f"</{tag}>".encode()):
        raise Irregular

    def field(path: str, pattern: str) -> pa.ListArray:
        return _lists(index, records, records, path, pattern)

    terms = index.below(records, "ConceptList/Concept/TermList/Term")
    unpermuted = index.without(terms, "Term", "IsPermutedTermYN", "Y")
    count, is_descriptor = len(records), tag == "DescriptorRecord"
    none = pa.ListArray.from_arrays(np.zeros(count + 1, np.int32), pa.array([], pa.string()))
    columns = dict.fromkeys(SCHEMA.names, none) | {
        "identifier": _only_items(_as_identifiers(field(id_tag, _ACCESSION))),
        "line": pa.array(index.lines(records) + lines_before + 1, pa.int32()),
        "name": _only_items(field(f"{name_tag}/String", "(?s:.+)")),
        "concept_type": pa.repeat("descriptor" if is_descriptor else "supplementary", count),
        "is_obsolete": pa.repeat(False, count),
        "synonyms": _lists(index, records, unpermuted, "String", None),
    }
    if is_descriptor:
        places = columns["tree_numbers"] = field("TreeNumberList/TreeNumber", TREE_NUMBER)
    else:
        mapped = "HeadingMappedToList/HeadingMappedTo/DescriptorReferredTo/DescriptorUI"
        places = columns["parents"] = _as_identifiers(field(mapped, _ACCESSION))
    # The stream parser also finds these elements off the paths that NLM gives them.
    place_tag = "TreeNumber" if is_descriptor else "HeadingMappedTo"
    if index.count("Term") != len(terms) or index.count(place_tag) != len(places.values):
        raise Irregular
    return pa.record_batch(list(columns.values()), schema=SCHEMA)


def read(source: Source, tag: str) -> list[pa.RecordBatch] | None:
    """The terms of the records named `tag`, in the file's order; None if the file is irregular."""
    batches, threads = [], min(cores(), 4)
    pending: deque[Future[pa.RecordBatch]] = deque()
    try:
        with ThreadPoolExecutor(threads) as pool:
            for chunk, lines_before in _chunks(source, tag):
                pending.append(pool.submit(_batch, chunk, lines_before, tag))
                if len(pending) > 2 * threads:
                    batches.append(pending.popleft().result())
            return batches + [future.result() for future in pending]
    except Irregular:
        return None
