"""Describe documents, articles and concept lists by the same facets, so that they can be compared."""

from corpusdx._decide import matches, plain_texts
from corpusdx._decide.concepts import use_terminologies
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, some

MARTS = (
    *matches.MARTS,
    "articles",
    "article_headings",
    "article_topics",
    "document_identities",
    "document_metadata",
    "document_topics",
)

_METADATA = ("years", "journals", "topics")
DISTRIBUTIONS = (*_METADATA, "branches")
SETS = ("concepts", "strings", "words")

NEEDS = {
    "years": "metadata (`corpusdx ingest metadata`)",
    "journals": "metadata (`corpusdx ingest metadata`)",
    "topics": "metadata and MeSH (`corpusdx ingest metadata`, `corpusdx ingest terminology mesh`)",
    "branches": "links, MeSH headings or plain texts, and a terminology (`corpusdx ingest terminology`)",
    "concepts": "links, or MeSH headings and MeSH, or a terminology whose names stand in the plain texts",
    "strings": "annotations",
    "words": "texts",
}


def prepare(scoped: ScopedWarehouse, terminology: str | None) -> list[Row]:
    """Create the empty tables for listed articles, concepts and texts; return the terminologies in use."""
    scoped.table("article_sides", "side varchar, pmid varchar", ())
    scoped.table("listed_concepts", "identifier varchar", ())
    plain_texts.prepare(scoped)
    return use_terminologies(scoped, terminology)


def warn_if_little_is_known(
    scoped: ScopedWarehouse, bundle: str, documents: int, known: dict[str, int]
) -> None:
    """Warn when a facet is known for under half the documents. `known` counts them by facet."""
    few = [f"{facet} of {n:,}" for facet in _METADATA if 0 < (n := known.get(facet, 0)) < documents / 2]
    if few:
        message = f"{bundle} has {documents:,} documents, but its shares rest on the {', '.join(few)}."
        scoped.warn("little_metadata", f"{message} Add the rest with `corpusdx ingest metadata`.")


def warn_of_other_vocabularies(scoped: ScopedWarehouse, side: str, name: str, others: dict[str, str]) -> None:
    """Warn when `side` links to no resource that one of `others` (side: name) links to."""
    sql = "select side, list(split_part(value, ':', 1)) from shares where facet = 'concepts' group by side"
    resources = {own: set(found) for own, found in scoped.con.execute(sql).fetchall()}
    own = resources.get(side, set())
    if apart := [others[other] for other in others if own and own.isdisjoint(resources.get(other, own))]:
        scoped.warn(
            "other_vocabulary",
            f"{name} links to {some(sorted(own))}, and {some(apart)} only to other resources, so they "
            "share no concept. --terminology NAME compares them through that terminology's cross-references.",
        )


def profile(scoped: ScopedWarehouse, facets: tuple[str, ...]) -> dict[tuple[str, str], int]:
    """Create the tables `facets` and `shares`, and count the documents known for each side and facet."""
    if "words" in facets:
        plain_texts.find_words(scoped)
    if {"concepts", "branches"}.intersection(facets):
        plain_texts.find_names(scoped)
    return {(row["side"], row["facet"]): row["units"] for row in scoped.run("facets", facets=list(facets))}
