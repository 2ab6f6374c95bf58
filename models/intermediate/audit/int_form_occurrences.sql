-- One row per place where a form that its document annotates stands as whole words, and may be unannotated.
{{ config(meta={'local': true}) }}

{{ whole_word_places(ref('int_form_searches'), 'annotation_index') }}
