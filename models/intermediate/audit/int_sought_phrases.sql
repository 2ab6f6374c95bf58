-- One row per corpus and string that is looked for in all its texts, with its rarest word and the words
-- beside that.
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

    select corpus, form, is_short_form, {{ each_with_neighbours('words') }}
    from (select *, {{ words(fold_case('form')) }} as words from phrases) as worded

),

-- The counts only make the search quicker: any word of a phrase finds the same places.
token_counts as (

    select corpus, token, sum(occurrences) as occurrences
    from {{ ref('int_split_tokens') }}
    group by corpus, token

),

ranked as (

    select
        phrase_words.*,
        row_number() over (
            partition by phrase_words.corpus, phrase_words.form, phrase_words.is_short_form
            order by
                coalesce(token_counts.occurrences, 0), phrase_words.word,
                phrase_words.previous_word nulls last, phrase_words.next_word nulls last
        ) as place
    from phrase_words
    left join token_counts
        on phrase_words.corpus = token_counts.corpus and phrase_words.word = token_counts.token

)

select
    corpus,
    {{ phrase_key('corpus', 'form', 'is_short_form') }} as phrase_key,
    form,
    is_short_form,
    word,
    previous_word,
    next_word
from ranked
where place = 1
