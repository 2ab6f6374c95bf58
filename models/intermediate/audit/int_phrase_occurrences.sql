-- One row per place where a sought phrase stands as whole words, in a document that does not annotate it.
{{ config(meta={'local': true}) }}

{{ whole_word_places(ref('int_phrase_searches'), 'phrase_key') }}
