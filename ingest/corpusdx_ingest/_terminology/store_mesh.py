"""Stores MeSH from the table `terms`. Tree numbers give each concept's branches and depth."""

import duckdb

from corpusdx_ingest._base import Finding
from corpusdx_ingest._terminology.branches import sum_branches

_STATEMENTS = (
    """insert into raw.tree_numbers
    select $1, identifier, unnest(list_sort(list_distinct(tree_numbers))) from terms""",
    """create temp table descriptors as
    select identifier, min(len(string_split(tree_number, '.'))) as depth,
        array_to_string(list_sort(list(distinct left(tree_number, 1))), '') as categories,
        array_to_string(list_sort(list(tree_number)), '|') as tree
    from raw.tree_numbers where terminology = $1 group by all""",
    # Records that map to the same descriptors have the same weights, and there are far fewer such sets.
    """create temp table placed as
    select identifier,
        array_to_string(case when concept_type = 'descriptor' then [identifier]
            else list_sort(list_distinct(parents)) end, '|') as mapping
    from terms""",
    """create temp table mappings as
    select mapping, descriptor, depth, categories
    from (select mapping, unnest(string_split(mapping, '|')) as descriptor
        from (select distinct mapping from placed))
    join descriptors on descriptors.identifier = descriptor""",
    """insert into raw.concept_parents
    select $1, edges.identifier, source_parent, known.identifier
    from (select identifier, unnest(list_distinct(parents)) as source_parent from terms) as edges
    left join (select identifier from terms where concept_type = 'descriptor') as known
        on known.identifier = source_parent""",
    """insert into raw.concepts
    with reached as (
        select mapping, min(depth) as depth,
            array_to_string(list_sort(list_distinct(string_split(string_agg(categories, ''), ''))), '')
                as categories
        from mappings group by all
    )
    select $1, identifier, name, concept_type, false, depth,
        nullif(case when concept_type = 'descriptor' then tree else mapping end, ''), categories, file, line
    from terms join term_files using (file_order) join placed using (identifier)
    left join (select identifier, tree from descriptors) using (identifier)
    left join reached using (mapping)""",
    """insert into raw.concept_depths
    with spread as (
        select mapping, depth, count(*) / sum(count(*)) over (partition by mapping) as weight
        from mappings group by mapping, depth
    )
    select $1, identifier, depth, weight from placed join spread using (mapping)""",
    """insert into raw.concept_branches
    with numbers as (
        select identifier as descriptor, left(tree_number, 3) as branch, left(tree_number, 1) as category,
            1 / count(*) over (partition by identifier) as weight,
            1 / count(*) over (partition by identifier, left(tree_number, 1)) as category_weight
        from raw.tree_numbers where terminology = $1
    ),
    summed as (
        select mapping, branch, category, sum(weight) as weight, sum(category_weight) as category_weight
        from mappings join numbers using (descriptor) group by all
    ),
    -- Each descriptor brings a weight of 1, so the totals are whole numbers: they count the descriptors.
    spread as (
        select mapping, branch, category,
            least(weight / round(sum(weight) over (partition by mapping)), 1) as weight,
            least(category_weight / round(sum(category_weight) over (partition by mapping, category)), 1)
                as category_weight
        from summed
    )
    select $1, identifier, branch, category, weight, category_weight
    from placed join spread using (mapping)""",
)


def store(con: duckdb.DuckDBPyConnection, name: str) -> list[Finding]:
    for statement in _STATEMENTS:
        con.execute(statement, [name] if "$1" in statement else [])
    con.execute("drop table descriptors; drop table placed; drop table mappings")
    tops = con.execute(
        """select tree_number, min(name)
        from raw.tree_numbers join raw.concepts using (terminology, identifier)
        where terminology = ? and length(tree_number) = 3 group by all""",
        [name],
    ).fetchall()
    sum_branches(con, name, dict(tops))

    loaded = {kind for (kind,) in con.execute("select distinct concept_type from terms").fetchall()}
    lacks = {
        "descriptor": "No descriptors (desc<YEAR>) were given, so no record has a branch or a depth.",
        "supplementary": "No supplementary records (supp<YEAR>) were given, so their identifiers are "
        "unknown and terminology_share counts descriptors alone.",
    }
    return [Finding("partial_mesh", "warning", text) for kind, text in lacks.items() if kind not in loaded]
