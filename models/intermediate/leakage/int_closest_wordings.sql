-- One row per wording and near-duplicate of it that may be its strongest match in a split.
-- Of a wording's own crowd, these are only the most similar in each split.
{% set places = 2 ** 24 -%}

with members as (

    select
        *,
        min(wording) over (
            partition by crowd, shingles, mask_{{ masks() | join(', mask_') }}
        ) as profile
    from {{ ref('int_crowd_members') }}

),

wordings as (

    select sketches.document_key, members.crowd, members.wording, members.profile
    from members
    inner join {{ ref('int_text_sketches') }} as named on members.wording = named.document_key
    inner join {{ ref('int_text_sketches') }} as sketches on named.wording_key = sketches.wording_key

),

-- Of equally similar matches the one with the lowest key counts, so that has the highest place.
targets as (

    select
        wordings.wording,
        wordings.profile,
        dense_rank() over (order by documents.corpus, documents.split, documents.is_sentence) as cell,
        row_number() over (order by min(documents.document_key) desc) as place
    from wordings
    inner join {{ ref('int_documents') }} as documents on wordings.document_key = documents.document_key
    group by wordings.wording, wordings.profile, documents.corpus, documents.split, documents.is_sentence

),

-- Wordings of one profile have equal sizes and masks. Unless a listed run says more, they are equally similar
-- to any other, so two of them speak for all.
speakers as (

    select *
    from (
        select *, row_number() over (partition by profile, cell order by place desc) as turn from targets
    ) as ranked
    where turn <= 2

),

{# One number that orders by similarity, then by place, because `max` is far quicker than a sort. #}
{% set best -%}
    max(similarity) as similarity, max(cast(similarity * {{ 2 ** 38 }} as bigint) * {{ places }} + place) as score
{%- endset %}

between_profiles as (

    select profile, cell, {{ best }}
    from (
        select one.profile, other.cell, other.place, {{ crowd_similarity('one', 'other', 0) }} as similarity
        from members as one
        inner join (
            select members.*, speakers.cell, speakers.place
            from speakers
            inner join members on speakers.wording = members.wording
            where speakers.turn = 1
        ) as other on one.crowd = other.crowd
        where one.wording = one.profile and one.profile <> other.profile
    ) as measured
    group by profile, cell

),

neighbours as (

    select listed.left_wording, listed.right_wording, listed.shingles, targets.cell, targets.place
    from {{ ref('int_listed_overlaps') }} as listed
    inner join targets on listed.right_wording = targets.wording

    union all

    select
        members.wording as left_wording,
        speakers.wording as right_wording,
        0 as shingles,
        speakers.cell,
        speakers.place
    from members
    inner join speakers on members.profile = speakers.profile and members.wording <> speakers.wording

),

-- A pair that is measured without its listed runs is also here with them, and then outranks itself.
offers as (

    select members.wording, between_profiles.cell, between_profiles.similarity, between_profiles.score
    from members
    inner join between_profiles on members.profile = between_profiles.profile

    union all

    select wording, cell, {{ best }}
    from (
        select
            one.wording,
            neighbours.cell,
            neighbours.place,
            {{ crowd_similarity('one', 'other', 'neighbours.shingles') }} as similarity
        from neighbours
        inner join members as one on neighbours.left_wording = one.wording
        inner join members as other on neighbours.right_wording = other.wording
    ) as measured
    group by wording, cell

),

closest as (

    select wording, max(similarity) as similarity, max(score) % {{ places }} as place
    from offers
    group by wording, cell

)

select distinct closest.wording as left_wording, targets.wording as right_wording, closest.similarity
from closest
inner join targets on closest.place = targets.place
where closest.similarity >= {{ near_duplicate_threshold() }}

union all

select left_wording, right_wording, similarity from {{ ref('int_paired_wordings') }}
