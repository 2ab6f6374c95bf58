{# Of the strata in a group, the most familiar. #}
{% macro most_familiar(stratum) -%}
min_by({{ stratum }}, case {{ stratum }} when 'memorized' then 1 when 'synonym' then 2 when 'new_concept' then 3 when 'unseen' then 4 end)
{%- endmacro %}

{# The ways to pair gold and predicted spans: SemEval's three, and that of `system_outcomes`. #}
{% macro each_scheme() %}{{ each(list_from(["'strict'", "'exact'", "'type'", "'outcome'"])) }}{% endmacro %}
