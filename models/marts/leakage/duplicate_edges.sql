-- One row per edge of a graph whose connected parts are the documents of a corpus that belong together.
{{ config(materialized='view') }}

with members as (

    select * from {{ ref('int_group_members') }}

),

similar_wordings as (

    select * from {{ ref('int_wording_edges') }}

),

centres as (

    select corpus, reason, group_key, min(document_key) as document_key
    from members
    where is_member
    group by corpus, reason, group_key

),

edges as (

    select centres.corpus, centres.document_key as one, members.document_key as other, centres.reason
    from members
    inner join centres
        on
            members.corpus = centres.corpus
            and members.reason = centres.reason
            and members.group_key = centres.group_key
    where members.is_member

    union all

    select one.corpus, one.document_key as one, other.document_key as other, one.reason
    from similar_wordings
    inner join centres as one
        on similar_wordings.left_wording = one.group_key and similar_wordings.corpus = one.corpus
    inner join centres as other
        on similar_wordings.right_wording = other.group_key and one.corpus = other.corpus
    where one.reason = 'near_duplicate' and other.reason = 'near_duplicate'

),

ranked as (

    select *, row_number() over (partition by one, other order by {{ reason_rank('reason') }}) as place
    from edges
    where one < other

)

select corpus, one as left_document_key, other as right_document_key, reason
from ranked
where place = 1
