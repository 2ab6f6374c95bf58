-- One row per sought phrase and window that may hold it, unless the document annotates the phrase.
{{ config(meta={'local': true}) }}

with phrases as (

    select * from {{ ref('int_sought_phrases') }}

),

folded as (

    select
        documents.corpus, windows.document_key, windows.window_index, {{ fold_case('windows.text') }} as text
    from {{ ref('int_windows') }} as windows
    inner join {{ ref('int_documents') }} as documents on windows.document_key = documents.document_key

),

worded as (

    select corpus, document_key, window_index, {{ without_blanks(words_and_blanks('text')) }} as words
    from folded

),

window_words as (

    select corpus, document_key, window_index, {{ each_with_neighbours('words') }} from worded

),

hits as (

    select distinct window_words.document_key, window_words.window_index, phrases.phrase_key
    from window_words
    inner join phrases on window_words.word = phrases.word and window_words.corpus = phrases.corpus
    where
        (phrases.previous_word is null or phrases.previous_word = window_words.previous_word)
        and (phrases.next_word is null or phrases.next_word = window_words.next_word)

),

annotated as (

    select
        annotations.document_key,
        senses.phrase_key
    from {{ ref('int_audit_annotations') }} as annotations
    inner join {{ ref('int_audit_senses') }} as senses on annotations.sense_key = senses.sense_key

)

select
    phrases.corpus,
    hits.document_key,
    hits.window_index,
    hits.phrase_key,
    phrases.form,
    phrases.is_short_form,
    0 as known
from hits
inner join phrases on hits.phrase_key = phrases.phrase_key
where not exists (
    select 1 from annotated
    where annotated.document_key = hits.document_key and annotated.phrase_key = hits.phrase_key
)
