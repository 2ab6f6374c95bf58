-- One row per corpus and edge between two of its wordings, in both orders. The edges connect what the pairs
-- of near-duplicates connect. Two wordings of a crowd that both match its most typical one need no edge.
{{ config(materialized='view') }}

with wordings as (

    select distinct corpus, wording_group as wording from {{ ref('int_document_groups') }}

),

members as (

    select wordings.corpus, members.*
    from {{ ref('int_crowd_members') }} as members
    inner join wordings on members.wording = wordings.wording

),

hubs as (

    select *
    from (
        select *, row_number() over (partition by corpus, crowd order by typicality desc, wording asc) as turn
        from members
    ) as ranked
    where turn = 1

),

spokes as (

    {{ crowd_pairs('hubs', 'members', 'corpus') }}

),

outliers as (

    select *
    from members
    where not exists (
        select 1 from spokes
        where spokes.corpus = members.corpus and spokes.right_wording = members.wording
    )

),

edges as (

    select corpus, left_wording, right_wording from spokes

    union all

    select corpus, left_wording, right_wording
    from ({{ crowd_pairs('outliers', 'members', 'corpus') }}) as pairs

    union all

    select wordings.corpus, paired.left_wording, paired.right_wording
    from {{ ref('int_paired_wordings') }} as paired
    inner join wordings on paired.left_wording = wordings.wording

)

select corpus, left_wording, right_wording from edges
union distinct
select corpus, right_wording as left_wording, left_wording as right_wording from edges
