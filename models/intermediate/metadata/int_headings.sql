-- One row per article or journal and MeSH heading of it; n headings weigh 1/n each.
-- A heading that the newest MeSH lacks keeps its weight, under the id or name that it was given.
with articles as (

    select * from {{ ref('int_articles') }}

),

article_headings as (

    select * from {{ ref('stg_article_headings') }}

),

journal_keys as (

    select * from {{ ref('int_journal_keys') }}

),

journal_headings as (

    select * from {{ ref('stg_journal_headings') }}

),

descriptors as (

    select * from {{ ref('int_descriptors') }}

),

entry_terms as (

    select * from {{ ref('stg_concept_synonyms') }}
    where terminology = {{ newest_mesh() }}

),

stated as (

    select
        'article' as owner_kind,
        articles.article_key as owner,
        article_headings.descriptor,
        article_headings.heading
    from articles
    inner join article_headings on articles.heading_record = article_headings.record_key
    union all
    select
        'journal' as owner_kind,
        journal_keys.journal_id as owner,
        null as descriptor,
        journal_headings.heading
    from journal_keys
    inner join journal_headings on journal_keys.member = cast(journal_headings.journal_record as string)

),

spellings as (

    select descriptor, {{ fold_case('name') }} as spelling, '1' as spelling_rank from descriptors
    union all
    select descriptors.descriptor, {{ fold_case('entry_terms.synonym') }} as spelling, '2' as spelling_rank
    from descriptors
    inner join entry_terms on descriptors.descriptor = entry_terms.identifier

),

by_name as (

    select spelling, substr(min(spelling_rank || descriptor), 2) as descriptor
    from spellings
    group by spelling

),

-- A retired descriptor's name lives on as an entry term of its successor.
resolved as (

    select
        stated.owner_kind,
        stated.owner,
        coalesce(descriptors.descriptor, by_name.descriptor, stated.descriptor) as descriptor,
        stated.heading
    from stated
    left join descriptors on stated.descriptor = descriptors.descriptor
    left join by_name on {{ fold_case('stated.heading') }} = by_name.spelling
    where {{ newest_mesh() }} is not null

),

merged as (

    select owner_kind, owner, descriptor, min(heading) as heading
    from resolved
    group by owner_kind, owner, descriptor, coalesce(descriptor, {{ fold_case('heading') }})

)

select
    merged.owner_kind,
    merged.owner,
    merged.descriptor,
    coalesce(descriptors.name, merged.heading) as heading,
    descriptors.descriptor is not null as is_in_mesh,
    {{ ratio('1', 'count(*) over (partition by merged.owner_kind, merged.owner)') }} as weight
from merged
left join descriptors on merged.descriptor = descriptors.descriptor
