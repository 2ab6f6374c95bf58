"""Normalises identifiers to CURIEs with a canonical upper-case prefix."""

import re

LOCAL = "LOCAL"
"""The prefix given to an identifier whose resource is unknown."""

NAME_PREFIXES = frozenset({"CELL", "GENE", "MOLECULE", "ORGANISM", "PROTEIN", "SUBCELLULAR", "TISSUE"})
"""Prefixes that are followed by a free-text name, not by an accession."""

_SPELLINGS = {
    "CVCL": "cellosaurus",
    "DBSNP": "rs rsid snp",
    "HP": "hpo",
    "MEDDRA": "mdr",
    "MESH": "msh meshid",
    "NCBIGENE": "entrez entrezgene entrezid geneid ncbigeneid ncbigeneidentifier",
    "NCBITAXON": "ncbitax ncbitaxid ncbitaxonomy tax taxid taxon taxonomy",
    "OMIM": "mim",
    "PUBCHEM": "pubchemcid pubchemcompound",
    "SNOMEDCT": "sct sctid snomed snomedctus",
    "UMLS": "cui umlscui",
    "UNIPROT": "swissprot uniprotkb",
}
_PREFIXES = {
    spelling: prefix
    for prefix, others in _SPELLINGS.items()
    for spelling in (prefix.lower(), *others.split())
}
# These words name a resource only before a number.
_BEFORE_NUMBER = {"GENE": "NCBIGENE", "SPECIES": "NCBITAXON"}
_UPPER_CASE = frozenset({"CVCL", "MESH", "UMLS"})

_IRIS = [
    re.compile(rf"https?://(?:www\.)?{pattern}/?", re.IGNORECASE)
    for pattern in (
        r"purl\.obolibrary\.org/obo/(?:[\w.]+[#/])?([a-z]+(?:_EXT)?)_(.+?)",
        r"ebi\.ac\.uk/efo/([a-z]+)_(.+?)",
        r"orpha\.net/ORDO/([a-z]+)_(.+?)",
        r"id\.nlm\.nih\.gov/(mesh)/(?:\d{4}/)?(\w+)",
        r"purl\.bioontology\.org/ontology/(\w+)/(.+?)",
        r"(?:identifiers\.org|bioregistry\.io)/([\w.]+)[:/](.+?)",
        r"(omim)\.org/entry/(\d+)",
        r"ncbi\.nlm\.nih\.gov/(gene|taxonomy)/(\d+)",
        r"(?:purl\.)?(uniprot)\.org/uniprot(?:kb)?/(.+?)",
    )
]
_OTHER_IRI = re.compile(r"https?://(?:.*[/#]([A-Za-z]+)_(\d+)|\S+)")
_CURIE = re.compile(r"([^\W\d][\w .#-]*+):\s*(.*)", re.DOTALL)
_UNDERSCORED = re.compile(r"([A-Za-z]{2,})_(\d+)|(CVCL|PR|NCIT|MESH|NCBITaxon)_([\w-]+)", re.IGNORECASE)
_BARE = [
    (re.compile(r"[CD]\d{6}(?:\d{3})?", re.IGNORECASE), "MESH"),
    (re.compile(r"C\d{7}", re.IGNORECASE), "UMLS"),
    (re.compile(r"rs\d+", re.IGNORECASE), "DBSNP"),
    # Not an OBO identifier, despite the underscore.
    (re.compile(r"[NX][CGMPR]_\d+(?:\.\d+)?"), "REFSEQ"),
]
_NO_CONCEPTS = frozenset({"DOI", "IRI", "ISBN", "PMC", "PMCID", "PMID"})
# A prefix with two capitals and a code with two digits, or an OBO id.
_ANY_RESOURCE = re.compile(
    r"(?=[^:]*[A-Z][^:]*[A-Z])[\w.-]+:(?=\D*\d\D*\d)\w[\w./-]*|[A-Za-z]{2,}_\d{5,}|https?://\S+"
)


def canonical_prefix(prefix: str) -> str:
    """`NCBI gene` gives `NCBIGENE`, and `MSH` gives `MESH`."""
    return _PREFIXES.get(re.sub(r"[\W_]", "", prefix).lower()) or re.sub(r"[\s#]", "", prefix).upper()


def is_resource(name: str) -> bool:
    """Whether the name is a spelling of a well-known resource."""
    return canonical_prefix(name) in _SPELLINGS


def split_prefix(text: str) -> tuple[str | None, str]:
    """Split a CURIE or an IRI into its canonical prefix (None if it has none) and its accession."""
    if text.startswith(("http://", "https://")):
        for pattern in _IRIS:
            if known := pattern.fullmatch(text):
                return canonical_prefix(known[1]), known[2]
        other = _OTHER_IRI.fullmatch(text)
        return (canonical_prefix(other[1]), other[2]) if other and other[1] else ("IRI", text)
    if curie := _CURIE.fullmatch(text):
        return canonical_prefix(curie[1]), curie[2]
    if (underscored := _UNDERSCORED.fullmatch(text)) and not prefix_by_shape(text):
        return canonical_prefix(underscored[1] or underscored[3]), underscored[2] or underscored[4]
    return None, text


def prefix_by_shape(accession: str) -> str | None:
    """The prefix that an accession's form implies, such as MESH for D003693."""
    return next((prefix for pattern, prefix in _BARE if pattern.fullmatch(accession)), None)


def looks_like_identifier(text: str) -> bool:
    """Whether the text's form alone shows that it is an identifier, as for C0018099 but not for Grade3."""
    if len(text) > 200:
        return False
    prefix, accession = split_prefix(text)
    if prefix is None:
        return prefix_by_shape(text) is not None
    if prefix in _SPELLINGS:
        return re.fullmatch(r"(?=\D*\d)[\w:.-]*\w", accession) is not None
    return prefix not in _NO_CONCEPTS and _ANY_RESOURCE.fullmatch(text) is not None


def curie(prefix: str, accession: str) -> str:
    """The identifier for a canonical prefix and an accession as written."""
    if prefix not in NAME_PREFIXES and prefix not in ("IRI", "HGVS", "TMVAR"):
        inner, rest = split_prefix(accession)
        # In `OntoBiotope:OBT:000123` and `MESH:OMIM:114480`, a database's name stands before the identifier.
        is_known = inner == prefix or (inner in _SPELLINGS and prefix in _SPELLINGS)
        if inner and (is_known or looks_like_identifier(accession)):
            prefix, accession = inner, rest
    if accession.isdigit():
        prefix = _BEFORE_NUMBER.get(prefix, prefix)
    if prefix in _UPPER_CASE:
        accession = accession.upper()
    elif prefix == "DBSNP":
        accession = "rs" + accession.lower().removeprefix("rs")
    return f"{prefix}:{accession}"


def normalize_identifier(text: str) -> str:
    """The canonical CURIE of one identifier in any usual spelling."""
    prefix, accession = split_prefix(text.strip())
    return curie(prefix or prefix_by_shape(accession) or LOCAL, accession)
