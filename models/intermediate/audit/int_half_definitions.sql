-- One row per definition, "long form (LF)", of which only one half is annotated: the other half's spelling.
{{ config(meta={'local': true}) }}

with annotations as (

    select * from {{ ref('int_audit_annotations') }}
    where is_plain

),

senses as (

    select * from {{ ref('int_audit_senses') }}

),

brackets as (

    select
        document_key,
        window_index,
        window_start,
        text,
        {{ each(all_matches('text', ' \\(\\p{L}[\\p{L}\\p{N}-]{1,9}[);,]')) }} as bracket
    from {{ ref('int_windows') }}

),

located as (

    select *, substr(bracket, 3, length(bracket) - 3) as short_form, instr(text, bracket) - 1 as place
    from brackets

),

definitions as (

    select distinct
        document_key,
        short_form,
        window_start + place as long_end,
        substr(text, greatest(place - 100, 0) + 1, least(place, 100)) as text_before
    from located
    where {{ is_short_form('short_form') }} and {{ window_of('window_start + place') }} = window_index

),

half_ends as (

    select *, long_end as half_end from definitions
    union all
    select *, long_end + 2 + length(short_form) as half_end from definitions

),

halves as (

    select
        definitions.document_key,
        definitions.short_form,
        definitions.text_before,
        min(case when annotations.span_end = definitions.long_end then annotations.sense_key end) as long_key,
        min(case when annotations.span_start = definitions.long_end + 2 then annotations.sense_key end)
            as short_key
    from annotations
    inner join half_ends as definitions
        on annotations.document_key = definitions.document_key and annotations.span_end = definitions.half_end
    group by definitions.document_key, definitions.short_form, definitions.text_before

),

spelled_out as (

    select *, {{ long_form_of('short_form', 'text_before') }} as long_form
    from halves
    where (long_key is null) <> (short_key is null)

)

select distinct
    senses.corpus,
    spelled_out.document_key,
    case when spelled_out.short_key is null then spelled_out.short_form else spelled_out.long_form end
        as form,
    spelled_out.short_key is null as is_short_form,
    senses.mention,
    senses.label,
    senses.link
from spelled_out
inner join senses on coalesce(spelled_out.long_key, spelled_out.short_key) = senses.sense_key
-- An annotation that is less than the long form, or starts with other words, is not what is abridged.
where
    length(spelled_out.long_form) > length(spelled_out.short_form)
    and {{ list_size(split_on_spaces('spelled_out.long_form')) }} <= 2 * length(spelled_out.short_form)
    and (spelled_out.long_key is null or length(senses.mention) >= length(spelled_out.long_form))
    and {{ fold_case('left(senses.mention, 1)') }} = left(spelled_out.long_form, 1)
