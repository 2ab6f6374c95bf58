{# A select of the places where forms stand as whole words. `searches` has one row per document, window and form:
   is_short_form says whether letter case must match, and known how many occurrences need no row. The column `key`
   tells a document's forms apart. #}
{% macro whole_word_places(searches, key) -%}
with searches as (

    select * from {{ searches }}

),

windows as (

    select * from {{ ref('int_windows') }}

),

folded as (

    select *, {{ fold_case('text') }} as folded_text from windows

),

-- The single row that `each` gives keeps DuckDB from folding the text anew for every form.
texts as (

    select *, {{ each(whole_numbers('window_index', 'window_index')) }} as searched_window from folded

),

splits as (

    select
        searches.document_key,
        searches.window_index,
        texts.window_start,
        searches.form,
        searches.{{ key }},
        searches.known,
        {{ split_on(
            'case when searches.is_short_form then texts.text else texts.folded_text end', 'searches.form'
        ) }} as pieces
    from texts
    inner join searches
        on texts.document_key = searches.document_key and texts.searched_window = searches.window_index

),

-- Most forms stand exactly as often as they are annotated, and need no closer look.
pieces as (

    select document_key, window_index, window_start, form, {{ key }}, {{ each_in_order('pieces') }}
    from splits
    where {{ list_size('pieces') }} - 1 > known

),

edges as (

    select
        document_key,
        window_index,
        window_start,
        {{ key }},
        item_order,
        length(form) as form_length,
        length(item) as item_length,
        {{ has_unspaced('form', before='^') }} as starts_unspaced,
        {{ has_unspaced('form', after='\\p{M}*\\z') }} as ends_unspaced,
        {{ edge_of('item', 'start') }} as first_edge,
        {{ edge_of('item', 'end') }} as last_edge
    from pieces

),

-- An occurrence follows each piece but the last. An empty piece is an end of the text, or two occurrences
-- touch.
placed as (

    select
        document_key,
        window_index,
        {{ key }},
        form_length,
        starts_unspaced,
        ends_unspaced,
        window_start + sum(item_length + form_length) over (
            partition by document_key, {{ key }}, window_index order by item_order
            rows between unbounded preceding and current row
        ) as span_end,
        coalesce(last_edge, case when row_number() over in_window = 1 then 0 else 2 end) as edge_before,
        coalesce(
            lead(first_edge) over in_window,
            case when lead(item_order, 2) over in_window is null then 0 else 2 end
        ) as edge_after,
        lead(item_order) over in_window is null as is_last
    from edges
    window in_window as (partition by document_key, {{ key }}, window_index order by item_order)

)

select
    documents.corpus,
    placed.document_key,
    placed.{{ key }},
    cast(placed.span_end - placed.form_length as int) as span_start,
    cast(placed.span_end as int) as span_end,
    placed.edge_before = 1 or placed.edge_after = 1 as is_hyphenated
from placed
inner join {{ ref('int_documents') }} as documents on placed.document_key = documents.document_key
where
    not placed.is_last
    and (placed.edge_before < 2 or placed.starts_unspaced)
    and (placed.edge_after < 2 or (placed.edge_after = 2 and placed.ends_unspaced))
    and {{ window_of('cast(placed.span_end - placed.form_length as bigint)') }} = placed.window_index
{%- endmacro %}
