-- One row per pair of near-duplicate wordings that are not of one crowd, in both orders.
with sketches as (

    select document_key, shingles, bitmap from {{ ref('int_text_sketches') }}

),

buckets as (

    select wording, band_key, coalesce(crowd, wording) as side from {{ ref('int_buckets') }}

),

sides as (

    select distinct band_key, side from buckets

),

-- A crowd meets the rest of its bucket as one side, so that its own pairs are never made.
meetings as (

    select one.band_key, one.wording, sides.side as other_side
    from buckets as one
    inner join sides on one.band_key = sides.band_key and one.side < sides.side

),

candidates as (

    select distinct meetings.wording as one_key, other.wording as other_key
    from meetings
    inner join buckets as other on meetings.band_key = other.band_key and meetings.other_side = other.side

),

-- Sizes and bitmaps each bound the similarity from above, so this step loses no pair.
bounded as (

    select
        candidates.one_key,
        candidates.other_key,
        one.shingles + other.shingles as shingles,
        greatest(abs(one.shingles - other.shingles), {{ differing_bits('one.bitmap', 'other.bitmap') }})
            as unshared
    from candidates
    inner join sketches as one on candidates.one_key = one.document_key
    inner join sketches as other on candidates.other_key = other.document_key

),

likely as (

    select one_key, other_key
    from bounded
    where {{ ratio('shingles - unshared', 'shingles + unshared') }} >= {{ near_duplicate_threshold() }}

),

wanted as (

    select one_key as document_key from likely
    union distinct
    select other_key as document_key from likely

),

sets as (

    {{ with_shingles('wanted') }}

),

measured as (

    select likely.one_key, likely.other_key, {{ jaccard('one.shingles', 'other.shingles') }} as similarity
    from likely
    inner join sets as one on likely.one_key = one.document_key
    inner join sets as other on likely.other_key = other.document_key

),

pairs as (

    select one_key, other_key, similarity
    from measured
    where similarity >= {{ near_duplicate_threshold() }}

)

select one_key as left_wording, other_key as right_wording, similarity from pairs
union all
select other_key as left_wording, one_key as right_wording, similarity from pairs
