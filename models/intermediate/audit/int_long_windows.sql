-- One row per window of a document that is longer than one window.
{{ config(meta={'local': true}) }}

{% set block_size = '16 * ' ~ window_size() %}

with documents as (

    select corpus, document_key, text, length(text) as characters
    from {{ ref('stg_document_texts') }}
    where length(text) > {{ window_size() }}

),

-- A cut costs as much as the text before it, so a long text is first cut into blocks.
block_numbers as (

    select
        corpus,
        document_key,
        text,
        characters,
        {{ each(whole_numbers(0, quotient('characters', block_size))) }} as block
    from documents

),

blocks as (

    select
        corpus,
        document_key,
        16 * block as first_window,
        least(16 * block + 15, {{ window_of('characters') }}) as last_window,
        greatest(block * {{ block_size }} - {{ window_margin() }}, 0) as block_start,
        substr(
            text,
            greatest(block * {{ block_size }} - {{ window_margin() }}, 0) + 1,
            {{ block_size }} + 2 * {{ window_margin() }}
        ) as text
    from block_numbers

),

window_numbers as (

    select
        corpus,
        document_key,
        block_start,
        text,
        {{ each(whole_numbers('first_window', 'last_window')) }} as window_index
    from blocks

),

windows as (

    select *, greatest(window_index * {{ window_size() }} - {{ window_margin() }}, 0) as window_start
    from window_numbers

)

select
    corpus,
    document_key,
    window_index,
    window_start,
    substr(text, window_start - block_start + 1, {{ window_size() }} + 2 * {{ window_margin() }}) as text
from windows
