-- One row per wording and MinHash band key that another wording has too, with the wording's crowd, if any.
-- A wording is named by its lowest document key. All pairs of a crowd are measured, and none is stored.
{% set sketches = ref('int_text_sketches') -%}

with largest as (

    select corpus
    from {{ sketches }}
    group by corpus
    order by count(*) desc, corpus asc
    limit 1

),

-- A key of two corpora is in one that is not the largest, so the largest's keys are only looked up.
sought as (

    select band_key from {{ ref('int_repeated_bands') }}
    union all
    select {{ each('band_keys') }} as band_key
    from {{ sketches }}
    where corpus not in (select largest.corpus from largest)

),

wordings as (

    select min(document_key) as wording
    from {{ sketches }}
    where is_long
    group by wording_key

),

bands as (

    select document_key as wording, {{ each('band_keys') }} as band_key
    from {{ sketches }}
    where document_key in (select wordings.wording from wordings)

),

found as (

    select * from bands
    where band_key in (select sought.band_key from sought)

),

shared_keys as (

    select band_key, count(*) > {{ crowd_size() }} as is_large
    from found
    group by band_key
    having count(*) > 1

),

buckets as (

    select found.wording, found.band_key, shared_keys.is_large
    from found
    inner join shared_keys on found.band_key = shared_keys.band_key

),

-- A set phrase makes one large bucket of texts that are not alike. A template makes many.
crowded as (

    select wording, band_key
    from (
        select wording, band_key, count(*) over (partition by wording) as large_buckets
        from buckets
        where is_large
    ) as counted
    where large_buckets >= 3

),

-- A crowd takes the name of the lowest wording within two buckets' reach.
named as (

    select wording, band_key, min(wording) over (partition by band_key) as crowd from crowded

),

spread as (

    select wording, band_key, min(crowd) over (partition by wording) as crowd from named

),

renamed as (

    select wording, min(crowd) over (partition by band_key) as crowd from spread

),

crowds as (

    select wording, min(crowd) as crowd
    from renamed
    group by wording

)

select buckets.wording, buckets.band_key, crowds.crowd
from buckets
left join crowds on buckets.wording = crowds.wording
