"""The models whose rows about some corpora still hold, though other corpora have changed."""

from collections.abc import Collection

import duckdb

from corpusdx._models import Graph
from corpusdx._warehouse import Connection, Part

# They are not local only because they list what exists in the whole warehouse.
_LISTS = ("int_bundles", "int_comparisons", "int_compared_bundles", "int_link_spellings", "bundles")
# A third corpus reaches these only by what it knows of articles.
_BY_ARTICLE = ("leakage", "metadata")

_KNOWS_ARTICLES = """
select 1 from raw.article_records where document_id is not null
union all
select 1
from (
    select corpus, pmcid, doi, alias, year, journal from raw.documents
    union all
    select corpus, pmcid, doi, alias, year, journal from intermediate.int_documents
)
where corpus in $corpora and coalesce(pmcid, doi, alias, year::varchar, journal) is not null
limit 1
"""


def parts_of(con: Connection, bundles: Collection[str]) -> set[Part]:
    """These bundles and their corpora, be they built yet or not."""
    names = {*bundles, *(bundle.partition("/")[0] for bundle in bundles)}
    sql = "select corpus from raw.bundle_members where bundle in ?"
    names.update(corpus for (corpus,) in con.execute(sql, [list(bundles)]).fetchall())
    return {Part(kind, name) for kind in ("corpus", "bundle") for name in names}


def unaffected_models(con: Connection, graph: Graph, changed: Collection[Part]) -> set[str]:
    """The models in which the `changed` corpora and bundles cannot have altered a row about others alone."""
    corpora = [part.name for part in changed if part.kind == "corpus"]
    try:
        knows_articles = bool(con.execute(_KNOWS_ARTICLES, {"corpora": corpora}).fetchall())
    except duckdb.Error:  # Nothing is built, or the Parquet is gone.
        return set()
    found: set[str] = set()
    for name, model in graph.models.items():
        by_article = model.family in _BY_ARTICLE or name in ("stg_article_records", "int_article_keys")
        is_local = model.is_local and model.family != "systems"
        is_apart = is_local or name in _LISTS or (by_article and not knows_articles)
        if (is_apart or not {"documents", "annotations", "splits"} & set(model.sources)) and found.issuperset(
            model.parents
        ):
            found.add(name)
    return found
