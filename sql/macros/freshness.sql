{# dbt commits model by model, so a build that fails or is killed must not leave its marts trusted. #}

{% macro _keeps_state() %}
    {{ return(execute and target.type == 'duckdb' and flags.WHICH in ('build', 'run', 'retry')) }}
{% endmacro %}

{% macro _text(value) %}'{{ value | replace("'", "''") }}'{% endmacro %}

{# A hash of the text of every model and macro. #}
{% macro code_hash() %}
    {% set texts = [] %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' and node.fqn[1] != 'custom' %}
        {% do texts.append(node.raw_code.split() | join(' ')) %}
    {% endfor %}
    {% for own in context[project_name].values() if 'macros' in own.macro.original_file_path %}
        {% do texts.append(own.macro.macro_sql.split() | join(' ')) %}
    {% endfor %}
    {{ return(local_md5(texts | sort(case_sensitive=true) | join(' '))) }}
{% endmacro %}

{% macro _present_state() %}(select value from warehouse.raw.settings where setting = 'state'){% endmacro %}

{# Models of another state are marked too: a view among them would show the new rows of its parents. #}
{% macro mark_stale() %}
    {% if _keeps_state() %}
        {% do require_warehouse() %}
        {% set rows = [] %}
        {% for id in selected_resources if id.startswith('model.') %}
            {% set node = graph.nodes[id] %}
            {% if node.config.materialized != 'ephemeral' %}
                {% do rows.append("(" ~ _text(node.alias) ~ ", " ~ _text(node.schema) ~ ", "
                    ~ _text('custom' if node.fqn[1] == 'custom' else node.tags[0]) ~ ")") %}
            {% endif %}
        {% endfor %}
        {% if rows %}
            {% set code = _text(code_hash()) %}
            update warehouse.raw.models set state = null where code <> {{ code }} or state <> {{ _present_state() }};
            delete from warehouse.raw.models where model in (select col0 from (values {{ rows | join(', ') }}));
            insert into warehouse.raw.models select *, {{ code }}, null, false from (values {{ rows | join(', ') }})
        {% endif %}
    {% endif %}
{% endmacro %}

{# The tables and views that a model reads, also through ephemeral models. #}
{% macro _parents(node) %}
    {% set found = [] %}
    {% for id in node.depends_on.nodes if id.startswith('model.') %}
        {% set parent = graph.nodes[id] %}
        {% do found.extend(_parents(parent) if parent.config.materialized == 'ephemeral' else [parent.alias]) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{# A model that was built from a stale one is stale too. Results come in the order of completion. #}
{% macro mark_fresh(results) %}
    {% if _keeps_state() and not flags.EMPTY
        and not results | selectattr('status', 'in', ['error', 'fail', 'skipped', 'runtime error']) | list %}
        {% set fresh = run_query("select model from warehouse.raw.models where state is not null").columns[0] | list %}
        {% set built = [] %}
        {% for result in results if result.node.resource_type == 'model' %}
            {% if not _parents(result.node) | reject('in', fresh) | list %}
                {% do fresh.append(result.node.alias) %}
                {% do built.append(_text(result.node.alias)) %}
            {% endif %}
        {% endfor %}
        {% if built %}
            update warehouse.raw.models set state = {{ _present_state() }} where model in ({{ built | join(', ') }})
        {% endif %}
    {% endif %}
{% endmacro %}
