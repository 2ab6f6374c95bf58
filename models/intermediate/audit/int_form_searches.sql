-- One row per form that a document annotates and window in which it may stand.
-- known is a number of its occurrences there that are certainly annotated.
{{ config(materialized='ephemeral') }}

with long_windows as (

    select * from {{ ref('int_long_windows') }}

),

forms as (

    select sense_key, spelling as form, is_short_form
    from {{ ref('int_audit_senses') }}
    where {{ is_searchable('form', 'spelling') }}

),

crowded_spans as (

    select * from {{ ref('int_crowded_spans') }}

),

window_forms as (

    select
        annotations.document_key,
        {{ window_of('annotations.span_start') }} as window_index,
        forms.form,
        forms.is_short_form,
        min(annotations.annotation_index) as annotation_index,
        count(case
            when
                crowded_spans.document_key is null
                and annotations.span_end - annotations.span_start = length(forms.form)
                then 1
        end) as known
    from {{ ref('int_audit_annotations') }} as annotations
    inner join forms on annotations.sense_key = forms.sense_key
    left join crowded_spans
        on
            annotations.document_key = crowded_spans.document_key
            and annotations.span_start = crowded_spans.span_start
            and annotations.span_end = crowded_spans.span_end
    where annotations.is_plain
    group by
        annotations.document_key, {{ window_of('annotations.span_start') }}, forms.form, forms.is_short_form

),

long_forms as (

    select * from window_forms
    where document_key in (select long_windows.document_key from long_windows)

),

-- In a long document, a form is looked for only in the windows that have its rarest word.
all_tokens as (

    select document_key, window_index, {{ each(words(fold_case('text'))) }} as token from long_windows

),

window_tokens as (

    select distinct document_key, window_index, token from all_tokens

),

token_counts as (

    select document_key, token, count(*) as windows
    from window_tokens
    group by document_key, token

),

form_tokens as (

    select
        document_key,
        form,
        is_short_form,
        min(annotation_index) as annotation_index,
        {{ each(words(fold_case('form'))) }} as token
    from long_forms
    group by document_key, form, is_short_form

),

rarest_tokens as (

    select
        form_tokens.document_key,
        form_tokens.form,
        form_tokens.is_short_form,
        form_tokens.annotation_index,
        min_by(form_tokens.token, token_counts.windows) as token
    from form_tokens
    inner join token_counts
        on form_tokens.document_key = token_counts.document_key and form_tokens.token = token_counts.token
    group by
        form_tokens.document_key, form_tokens.form, form_tokens.is_short_form, form_tokens.annotation_index

),

searches as (

    select document_key, window_index, form, is_short_form, annotation_index, known
    from window_forms
    where document_key not in (select long_windows.document_key from long_windows)

    union all

    select
        rarest_tokens.document_key,
        window_tokens.window_index,
        rarest_tokens.form,
        rarest_tokens.is_short_form,
        rarest_tokens.annotation_index,
        coalesce(long_forms.known, 0) as known
    from rarest_tokens
    inner join window_tokens
        on
            rarest_tokens.document_key = window_tokens.document_key
            and rarest_tokens.token = window_tokens.token
    left join long_forms
        on
            window_tokens.document_key = long_forms.document_key
            and window_tokens.window_index = long_forms.window_index
            and rarest_tokens.form = long_forms.form
            and rarest_tokens.is_short_form = long_forms.is_short_form

)

select * from searches
