-- One row per stored document: keys of its text, and small summaries of its shingles.
-- The lists of a whole batch of rows are in memory at once, outside the engine's limit. Reading the texts in
-- eight slices makes the batches smaller, which full texts need.
{{ config(meta={'local': true}) }}

with texts as (

    {% for slice in range(8) %}
        select corpus, document_key, coalesce(token_text, text) as body
        from {{ ref('stg_document_texts') }}
        where document_key & 7 = {{ slice }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

tokenised as (

    select corpus, document_key, {{ text_key('body') }} as text_key, {{ token_hashes('body') }} as hashed
    from texts

),

shingled as (

    select
        corpus,
        document_key,
        text_key,
        {{ wording_key('hashed') }} as wording_key,
        {{ list_size('hashed') }} >= 5 as is_long,
        {{ sorted_shingles('hashed') }} as shingles
    from tokenised

),

sets as (

    select corpus, document_key, text_key, wording_key, is_long, {{ without_repeats('shingles') }} as shingles
    from shingled

)

select
    corpus,
    document_key,
    text_key,
    wording_key,
    is_long,
    {{ list_size('shingles') }} as shingles,
    {{ band_keys('shingles') }} as band_keys,
    {{ shingle_bitmap('shingles') }} as bitmap
from sets
