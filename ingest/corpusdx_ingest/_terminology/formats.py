"""From a terminology's files to one Arrow table of terms."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa

from corpusdx_ingest._base import CorpusdxError, Finding, InputError
from corpusdx_ingest._files import Found, Source, xml_stream
from corpusdx_ingest._terminology import mesh, obo, obographs, rdfxml
from corpusdx_ingest._terminology.term import SCHEMA, Notes, Term, to_batches

_ONTOLOGY_READERS: dict[str, Callable[[Source, Notes], Iterator[Term]]] = {
    "obo": obo.read,
    "owl": rdfxml.read,
    "obographs": obographs.read,
}
_FORMATS = "MeSH XML (descriptors or supplementary records), OBO, OWL in RDF/XML, or OBO Graphs JSON"
_OBO = re.compile(r"(?:^|\r)[ \t]*(?:\[Term\]|format-version:)", re.MULTILINE | re.IGNORECASE)
_OTHER_OWL = re.compile(r"^\s*(?:@prefix|Prefix\s*[(:]|Ontology\s*[(:]|<Ontology)", re.MULTILINE)
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:-?(0[1-9]|1[0-2])-?([0-3]\d))?(?!\d)")


@dataclass(frozen=True)
class Release:
    """What the files of one terminology hold. `terms` has the fields of `Term`, and `file_order`."""

    is_mesh: bool
    files: list[tuple[Source, str]]
    terms: pa.Table
    version: str | None
    released: str | None
    findings: list[Finding]


def detect(source: Source) -> str | None:
    """The name of the file's format, by its content."""
    if root := xml_stream.root_name(source):
        return "mesh-xml" if root in mesh.RECORD_OF_ROOT else "owl" if root == "RDF" else None
    if source.head().lstrip().startswith("{"):
        return "obographs" if '"graphs"' in source.head() else None
    return "obo" if _OBO.search(source.head()) else None


def _with_formats(found: Sequence[Found], findings: list[Finding]) -> list[tuple[Source, str]]:
    files = []
    for file in found:
        name = file.source.name
        if form := detect(file.source):
            files.append((file.source, form))
        elif _OTHER_OWL.search(file.source.head()):
            cause = "OWL is read only as RDF/XML. Convert it, as with `robot convert --format owl`."
            raise InputError(name, None, cause)
        elif xml_stream.root_name(file.source) != "QualifierRecordSet" and (
            file.is_named or re.search(r"(?:\.obo|\.owl|(?:desc|supp)\d{4}(?:\.xml)?)(?:\.gz)?$", name)
        ):
            cause = f"is not {_FORMATS}." if file.source.head().strip() else "is empty."
            if '"graphs"' in file.source.head():
                cause += " JSON must start with `{`: remove any comment or code fence."
            raise InputError(name, None, cause)
        else:
            findings.append(Finding("skipped_file", "info", "Holds no concepts; skipped.", name))
    if not files:
        raise CorpusdxError(f"None of the {len(found)} files found is {_FORMATS}.")
    for source, form in files:
        if (form == "mesh-xml") != (files[0][1] == "mesh-xml"):
            cause = f"cannot be one terminology with {files[0][0].name}. Load each under its own name."
            raise InputError(source.name, None, cause)
    return files


def _table(source: Source, form: str, notes: Notes, file_order: int) -> pa.Table:
    if form == "mesh-xml":
        batches = mesh.read(source, notes)
    else:
        terms = _ONTOLOGY_READERS[form](source, notes)
        if form != "obo":  # These formats repeat a synonym for each of its scopes.
            terms = (term._replace(synonyms=list(dict.fromkeys(term.synonyms))) for term in terms)
        batches = to_batches(terms, source.name)
    table = pa.Table.from_batches(batches, SCHEMA)
    if not len(table):
        raise InputError(source.name, None, "holds no term.")
    return table.append_column("file_order", pa.repeat(pa.scalar(file_order, pa.int32()), len(table)))


def _date(version: str) -> str | None:
    """The date in a version string: a full date if it has one, else a year."""
    dates = ["-".join(filter(None, parts)) for parts in _DATE.findall(version)]
    return max(dates, key=len, default=None)


def read(found: Sequence[Found]) -> Release:
    findings: list[Finding] = []
    files, tables, versions, dates = _with_formats(found, findings), [], [], []
    for file_order, (source, form) in enumerate(files):
        notes = Notes(findings=findings)
        tables.append(_table(source, form, notes, file_order))
        date = max(_date(notes.version or "") or "", notes.date or "", key=len)
        dates.append(date)
        # Where the version is a URL, the date in it is shown instead.
        versions.append(date if date and "/" in (notes.version or "/") else notes.version)
    stated = list(dict.fromkeys(filter(None, versions)))
    if len(stated) > 1:
        message = f"The files are of different releases: {', '.join(stated)}."
        findings.append(Finding("mixed_releases", "warning", message))
    terms = pa.concat_tables(tables)
    return Release(
        files[0][1] == "mesh-xml", files, terms, " + ".join(stated) or None, max(dates) or None, findings
    )
