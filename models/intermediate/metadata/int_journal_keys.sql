-- One row per description of a journal, from a record or from a corpus: the journal that it stands for.
-- A journal is its NLM id, else its ISSN, else NLM's abbreviation, else its name.
with records as (

    select distinct cast(journal_record as string) as member, source, nlm_id, title, abbreviation
    from {{ ref('stg_journal_records') }}

),

issns as (

    select cast(journal_record as string) as member, issn from {{ ref('stg_journal_issns') }}

),

corpus_journals as (

    select distinct journal from {{ ref('int_documents') }}
    where journal is not null

),

first_issns as (

    select member, min(issn) as issn from issns
    group by member

),

descriptions as (

    select
        records.member, records.source, records.nlm_id, first_issns.issn, records.title, records.abbreviation
    from records
    left join first_issns on records.member = first_issns.member
    union all
    select
        'corpus:' || journal as member,
        'corpus' as source,
        null as nlm_id,
        null as issn,
        journal as title,
        null as abbreviation
    from corpus_journals

),

named as (

    select
        member,
        nlm_id,
        issn,
        coalesce(title, abbreviation, nlm_id, issn) as name,
        case
            when coalesce(title, abbreviation) is null then '6'
            when source = 'pubmed' then '1'
            when source = 'catalog' then '2'
            when source = 'jats' then '3'
            when source = 'table' then '4'
            else '5'
        end as name_rank,
        {{ journal_name_key('title') }} as title_key,
        {{ journal_name_key('abbreviation') }} as abbreviation_key
    from descriptions

),

ids as (

    select member, 'issn:' || issn as id from issns
    union all
    select member, abbreviation_key as id from named
    where abbreviation_key is not null

),

own_keys as (

    select
        member,
        coalesce('1:NLM:' || nlm_id, '2:ISSN:' || issn, '3:name:' || abbreviation_key) as group_key
    from named
    where coalesce(nlm_id, issn, abbreviation_key) is not null

),

first_step as (
    {{ merge_groups('own_keys', 'ids') }}
),

second_step as (
    {{ merge_groups('first_step', 'ids') }}
),

identified as (

    select named.*, second_step.group_key
    from named
    left join second_step on named.member = second_step.member

),

-- A bare name joins the journal that alone has it as its abbreviation, else alone as its title.
by_abbreviation as (

    select abbreviation_key as name_key, min(group_key) as group_key
    from identified
    group by abbreviation_key
    having min(group_key) = max(group_key)

),

by_title as (

    select title_key as name_key, min(group_key) as group_key
    from identified
    group by title_key
    having min(group_key) = max(group_key)

),

resolved as (

    select
        identified.member,
        identified.name,
        identified.name_rank,
        identified.title_key,
        identified.abbreviation_key,
        coalesce(
            identified.group_key,
            by_abbreviation.group_key,
            by_title.group_key,
            '3:name:' || identified.title_key
        ) as group_key
    from identified
    left join by_abbreviation on identified.title_key = by_abbreviation.name_key
    left join by_title on identified.title_key = by_title.name_key

)

select
    member,
    substr(group_key, 3) as journal_id,
    substr(group_key, 1, 1) as id_rank,
    substr(min(name_rank || name) over (partition by group_key), 2) as journal,
    title_key,
    abbreviation_key
from resolved
where group_key is not null
