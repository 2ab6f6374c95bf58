{# On Spark every source and every model is a folder of Parquet under CORPUSDX_BUILD. Nothing enters the
   cluster's catalog, so builds cannot meet there. These macros join the project only for a build on Spark. #}

{% macro _folder(layer, name) %}{{ env_var('CORPUSDX_BUILD') }}/{{ layer }}/{{ name }}{% endmacro %}

{% macro _parquet(layer, name) %}parquet.`{{ _folder(layer, name) | replace('`', '``') }}`{% endmacro %}

{% macro source(source_name, table_name) %}
    {% set relation = builtins.source(source_name, table_name) %}
    {% if not execute or relation.schema != 'raw' %}
        {{ return(relation) }}
    {% elif table_name == 'documents' %}
        {{ return('(select * from ' ~ _parquet('raw', 'documents') ~ ' as stored join '
            ~ _parquet('raw', 'file_orders') ~ ' as orders using (file_key))') }}
    {% endif %}
    {{ return(_parquet('raw', relation.identifier)) }}
{% endmacro %}

{% macro ref() %}
    {% set relation = builtins.ref(*varargs, **kwargs) %}
    {{ return(_parquet('models', relation.identifier) if execute and not relation.is_cte else relation) }}
{% endmacro %}

{% macro spark__create_schema(relation) %}{% endmacro %}

{% macro _write_folder() %}
    {% call statement('main') -%}
        insert overwrite directory '{{ _folder('models', this.identifier) | replace("'", "\\'") }}' using parquet
        {{ compiled_code }}
    {%- endcall %}
    {{ return({'relations': []}) }}
{% endmacro %}

{% materialization table, adapter='spark' %}{{ return(_write_folder()) }}{% endmaterialization %}

{# The warehouse cannot run Spark's SQL, so a view's rows are written too. #}
{% materialization view, adapter='spark' %}{{ return(_write_folder()) }}{% endmaterialization %}

{# Spark lowers case by the locale of each Java process, which on a cluster is not ours to set. #}
{% macro require_neutral_locale() %}
    {% if execute %}
        {% set probe %}
            select count(*) from range(0, 256, 1, 16)
            where lower('IÌ' || cast(id as string)) <> 'iì' || cast(id as string)
        {% endset %}
        {% if run_query(probe).rows[0][0] %}
            {% do exceptions.raise_compiler_error(
                "Spark's locale lowers the letter I in its own way, which would change the figures. Add "
                ~ "-Duser.language=en to spark.driver.extraJavaOptions and spark.executor.extraJavaOptions."
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
