-- One row per side, unit, facet of $facets and value. A unit is a document's key or an article's PMID.
-- What is not known of a unit has no row. An article's concepts are its MeSH headings, and a plain text's
-- are those that it names. A word counts once in a document.
create or replace temp table facets as
with mentions as (
    select side, document_key as unit, mention_string, link, is_part
    from scoped_annotations
    inner join document_sides using (document_key)
),

uses as (
    select side, unit, identifier, count(*) as uses
    from mentions
    inner join link_concepts using (link)
    group by all
    union all
    select side, pmid::bigint, descriptor, 1
    from article_headings
    inner join article_sides using (pmid)
    left join known_concepts on descriptor = identifier
    where descriptor is not null and (category is null or contains(categories, category))
    union all
    from named_concepts
    union all
    select distinct 'target', 0, coalesce(concept, identifier), 1
    from listed_concepts
    left join successors using (identifier)
),

published as (
    select side, document_key as unit, year, journal_id, journal
    from document_metadata
    inner join document_sides using (document_key)
    union all
    select side, pmid::bigint, year, journal_id, journal
    from articles
    inner join article_sides using (pmid)
),

topics as (
    select side, document_key as unit, topic, weight
    from document_topics
    inner join document_sides using (document_key)
    union all
    select side, pmid::bigint, topic, weight
    from article_topics
    inner join article_sides using (pmid)
),

valued as (
    select side, unit, 'years' as facet, year::varchar as value, year::varchar as name, 1::double as weight
    from published
    where year is not null and list_contains($facets, 'years')
    union all
    select side, unit, 'journals', journal_id, journal, 1 from published
    where journal_id is not null and list_contains($facets, 'journals')
    union all
    select side, unit, 'topics', topic, topic, weight from topics
    where topic <> 'Unknown' and list_contains($facets, 'topics')
    union all
    select side, unit, 'branches', terminology || '/' || branch, branch_name, uses * weight
    from uses
    inner join identifier_branches using (identifier)
    where list_contains($facets, 'branches')
    union all
    select side, unit, 'concepts', coalesce(concept, identifier), null, uses
    from uses
    left join successors using (identifier)
    where list_contains($facets, 'concepts')
    union all
    select side, unit, 'strings', mention_string, null, 1 from mentions
    where not is_part and list_contains($facets, 'strings')
    union all
    select side, unit, 'words', word, word, 1 from (select side, unit, unnest(words) as word from text_words)
)

-- Decimals add up to the same in any order, so that ties stay ties.
select side, unit, facet, value, min(name) as name, sum(weight::decimal(24, 12)) as weight
from valued
group by all;

-- One row per side, facet and value, with its share of what is known.
create or replace temp table shares as
select
    side,
    facet,
    value,
    min(name) as name,
    sum(facets.weight)::double as weight,
    sum(facets.weight)::double / sum(sum(facets.weight)) over (partition by side, facet)::double as share
from facets
group by side, facet, value;

select side, facet, count(distinct unit) as units from facets
group by all;
