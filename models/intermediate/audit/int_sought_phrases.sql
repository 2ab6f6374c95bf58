-- One row per corpus and string that is looked for in all its texts, with the rarest of its words.
{{ config(meta={'local': true}) }}

with usual_forms as (

    select corpus, spelling as form, is_short_form
    from {{ ref('int_audit_senses') }}
    where {{ is_searchable('form', 'spelling') }}
    group by corpus, spelling, is_short_form
    having sum(annotations) >= {{ usual_documents() }}

),

phrases as (

    select corpus, form, is_short_form from usual_forms
    union
    select corpus, form, is_short_form from {{ ref('int_half_definitions') }}
    union
    select corpus, form, is_short_form from {{ ref('int_sought_names') }}

),

phrase_words as (

    select *, {{ each(words(fold_case('form'))) }} as word from phrases

),

-- The counts only make the search quicker: any word of a phrase finds the same places.
token_counts as (

    select corpus, token, sum(occurrences) as occurrences
    from {{ ref('int_split_tokens') }}
    group by corpus, token

)

select
    phrase_words.corpus,
    {{ phrase_key('phrase_words.corpus', 'phrase_words.form', 'phrase_words.is_short_form') }} as phrase_key,
    phrase_words.form,
    phrase_words.is_short_form,
    min_by(phrase_words.word, (coalesce(token_counts.occurrences, 0), phrase_words.word)) as word
from phrase_words
left join token_counts
    on phrase_words.corpus = token_counts.corpus and phrase_words.word = token_counts.token
group by phrase_words.corpus, phrase_words.form, phrase_words.is_short_form
