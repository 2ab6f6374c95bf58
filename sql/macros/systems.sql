{# Of the strata in a group, the most familiar. #}
{% macro most_familiar(stratum) -%}
arg_min({{ stratum }}, list_position(['memorized', 'synonym', 'new_concept', 'unseen'], {{ stratum }}))
{%- endmacro %}

{# The first item of a list that another list lacks. #}
{% macro first_not_in(items, others) -%}
list_extract([item for item in {{ items }} if not list_contains({{ others }}, item)], 1)
{%- endmacro %}
