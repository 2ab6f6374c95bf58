-- Finds a span that is odd in itself. int_audit_excerpts checks an outer space and suggests new ends.
{{ config(materialized='ephemeral') }}

{% set outer_mark = '^[' ~ outer_marks() ~ ']|[' ~ outer_marks() ~ ']\\z' %}

with senses as (

    select * from {{ ref('int_audit_senses') }}

),

-- Chinese and Japanese have brackets of their own, and mix them with ours.
bracketed as (

    select sense_key, translate(mention, '（）［］【】', '()[][]') as mention from senses

),

stray_senses as (

    select sense_key, not {{ has_match('mention', outer_mark) }} as is_unbalanced
    from bracketed
    where
        {{ has_match('mention', outer_mark) }}
        or length(replace(mention, '(', '')) <> length(replace(mention, ')', ''))
        or length(replace(mention, '[', '')) <> length(replace(mention, ']', ''))

),

stored as (

    select
        spans.document_key,
        spans.annotation_index,
        case
            when not spans.is_aligned then 'text_mismatch'
            when spans.mention = '' then 'empty_span'
            when cuts.document_key is not null then 'inside_word'
            when spans.fragments = 1 and spans.span_end - spans.span_start > length(spans.mention)
                then 'outer_space'
        end as kind
    from {{ ref('stg_annotations') }} as spans
    left join {{ ref('int_cut_words') }} as cuts
        on spans.document_key = cuts.document_key and spans.annotation_index = cuts.annotation_index

),

suspects as (

    select
        stored.document_key,
        stored.annotation_index,
        stored.kind,
        annotations.sense_key,
        false as is_unbalanced
    from {{ ref('int_audit_annotations') }} as annotations
    inner join stored
        on
            annotations.document_key = stored.document_key
            and annotations.annotation_index = stored.annotation_index
    where stored.kind is not null

    union all

    select
        annotations.document_key,
        annotations.annotation_index,
        'stray_punctuation' as kind,
        annotations.sense_key,
        stray_senses.is_unbalanced
    from {{ ref('int_audit_annotations') }} as annotations
    inner join stray_senses on annotations.sense_key = stray_senses.sense_key

),

mentions as (

    select corpus, mention, sum(annotations) as annotations
    from senses
    group by corpus, mention

)

-- A mention that the corpus often has follows a habit; one seen nowhere else is more likely a slip.
select
    suspects.kind,
    case suspects.kind
        when 'text_mismatch' then 0.9
        when 'empty_span' then 0.95
        when 'outer_space' then 0.65
        when 'inside_word' then 0.75 / sqrt(sqrt(mentions.annotations))
        else 0.55 / sqrt(mentions.annotations)
    end as score,
    suspects.document_key,
    suspects.annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    1 as occurrences,
    case
        when suspects.kind = 'text_mismatch' then 'the text at the span is not the mention'
        when suspects.kind = 'empty_span' then 'the span holds no text'
        when suspects.kind = 'outer_space' then 'the span starts or ends with white space'
        when suspects.kind = 'inside_word' then 'the span starts or ends inside a word'
        when suspects.is_unbalanced then 'the brackets of the mention do not pair up'
        else 'the mention starts or ends with a punctuation mark'
    end as detail,
    {{ suggestion("case when suspects.kind = 'empty_span' then 'remove' end") }}
from suspects
inner join senses on suspects.sense_key = senses.sense_key
inner join mentions on senses.corpus = mentions.corpus and senses.mention = mentions.mention
