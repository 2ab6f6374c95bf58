{# The search for test documents in a pile of training text. `corpusdx check` runs these two selects on either
   engine, over its own tables: `sought` (text_key, text), and `pile` (place, text), where place orders the texts. #}

{% macro gram_words() %}{{ return(8) }}{% endmacro %}

{# Each gram of a text holds one of its anchors, the runs of so many words that start at every fifth. #}
{% macro anchor_words() %}{{ return(4) }}{% endmacro %}

{% macro anchor_step() %}{{ return(gram_words() - anchor_words() + 1) }}{% endmacro %}

{# The letters that HTML has names for, by their code points. #}
{% macro _named_letters() %}
    {% set latin = 'agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc
        iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml' %}
    {% set greek = 'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigmaf
        sigma tau upsilon phi chi psi omega' %}
    {% set letters = {'sup2': 178, 'sup3': 179, 'micro': 181, 'shy': 173, 'szlig': 223} %}
    {% for names, first in ((latin, 224), (greek, 945)) %}
        {% for name in names.split() %}{% do letters.update({name: first + loop.index0}) %}{% endfor %}
    {% endfor %}
    {{ return(letters) }}
{% endmacro %}

{# A text in which each reference such as `&beta;` or `&#946;` has become its character, or else a space. #}
{% macro _without_references(text) -%}
{%- set name = "regexp_extract(piece, '^(#?[0-9A-Za-z]{1,8});', 1)" -%}
{%- set code -%}
case
    when {{ has_match('piece', '^#[0-9]{1,5};') }} then cast(substr({{ name }}, 2) as int)
    when {{ has_match('piece', '^#[xX][0-9a-fA-F]{1,5};') }} then {{ from_hexadecimal('substr(' ~ name ~ ', 3)') }}
    else case lower({{ name }})
        {%- for entity, point in _named_letters().items() %} when '{{ entity }}' then {{ point }}{% endfor %} else 32 end
end
{%- endset -%}
{%- set decoded -%}
case
    when {{ name }} = '' then ' ' || piece
    else {{ character(code) }} || substr(piece, instr(piece, ';') + 1)
end
{%- endset -%}
case
    when not contains({{ text }}, '&') then {{ text }}
    else {{ joined(mapped(split_on("' ' || " ~ text, "'&'"), 'piece', decoded), '') }}
end
{%- endmacro %}

{# The `key` and the `words` of each row of `texts`, whatever markup or tokeniser its text went through. #}
{% macro _worded(texts, key) -%}
{#- Tags of type style may stand inside a word. #}
{%- set style = '</?(?i:[biu]|em|strong|su[bp]|sc|italic|bold|underline)>' -%}
{#- A tag with a long attribute stays, as a page may hold an abstract there. #}
{%- set quoted = 'Q[^Q< ]*(?: [^Q< ]*){0,15}Q' -%}
{%- set value = quoted | replace('Q', '"') ~ '|' ~ quoted | replace('Q', '\\x27') ~ '|[^\\s<>"\\x27]+' -%}
{%- set tag = '</?[A-Za-z][\\w:.-]*(?:\\s+[\\w:.-]+\\s*=\\s*(?:' ~ value ~ '))*\\s*/?>' -%}
{%- set steps = (
    ('<', style, ''),
    ('<', tag, ' '),
    (none, none, none),
    ('](', '\\]\\((?:https?:|[/#])[^\\s()]*\\)', ' '),
    ('{', '\\\\[A-Za-z]+\\*?\\{', ' '),
    ('b-', '-[lr][rsc]b-', ' '),
    ('##', ' ##([\\p{L}\\p{N}])', none),
    ('@@', '@@ ', ''),
    ('\u00ad', '\\x{AD}\\s*', ''),
) -%}
{%- set ns = namespace(rows=texts) -%}
{%- for clue, pattern, replacement in steps -%}
    {%- set cleaned -%}
        {%- if clue -%}
            case when contains(text, '{{ clue }}') then {{ replaced('text', pattern, replacement) }} else text end
        {%- else -%}
            {{ _without_references('text') }}
        {%- endif -%}
    {%- endset -%}
    {%- set ns.rows = '(select ' ~ key ~ ', ' ~ cleaned ~ ' as text from ' ~ ns.rows ~ ') as step_' ~ loop.index -%}
    {%- if not clue -%}
        {%- set ns.rows = '(select ' ~ key ~ ', ' ~ lowercase('text') ~ ' as text from ' ~ ns.rows ~ ') as lowered' -%}
    {%- endif -%}
{%- endfor -%}
select {{ key }}, {{ without_blanks(words_and_blanks('text')) }} as words from {{ ns.rows }}
{%- endmacro %}

{% macro _run_of(words, start, count) %}
    {% set items = [] %}
    {% for step in range(count) %}{% do items.append(item_at(words, start ~ ' + ' ~ step)) %}{% endfor %}
    {{ return(items) }}
{% endmacro %}

{% macro _gram(words, start) %}concat_ws(' ', {{ _run_of(words, start, gram_words()) | join(', ') }}){% endmacro %}

{% macro _anchor(words, start) %}{{ rough_key(_run_of(words, start, anchor_words())) }}{% endmacro %}

{# One row per sought text and place of an anchor, with the gram that starts there. #}
{% macro pile_index() -%}
with worded as (

    {{ _worded('sought', 'text_key') }}

),

places as (

    select text_key, {{ each_stretch('words', 1) }} from worded

),

grams as (

    select
        text_key,
        {{ _anchor('stretch', 'anchor_at') }} as anchor,
        case
            when anchor_at + {{ gram_words() - 1 }} <= {{ list_size('stretch') }} then {{ _gram('stretch', 'anchor_at') }}
        end as gram
    from places

)

select distinct text_key, anchor, gram from grams
{%- endmacro %}

{# One row per sought text with a gram in the pile: the first text that has most of them, and one that it has.
   `pile_index` holds the rows of the select above. Only the grams around a known anchor are ever made. #}
{% macro pile_matches() -%}
with worded as (

    {{ _worded('pile', 'place') }}

),

probes as (

    select place, {{ each_stretch('words', anchor_step()) }} from worded

),

starts as (

    select
        place,
        stretch,
        {{ each(whole_numbers(
            'greatest(anchor_at - ' ~ (anchor_step() - 1) ~ ', 1)',
            'least(anchor_at, ' ~ list_size('stretch') ~ ' - ' ~ (gram_words() - 1) ~ ')'
        )) }} as gram_at
    from probes
    where {{ _anchor('stretch', 'anchor_at') }} in (select anchor from pile_index)

),

counted as (

    select pile_index.text_key, starts.place, count(distinct pile_index.gram) as shared, max(pile_index.gram) as gram
    from starts
    inner join pile_index on {{ _gram('starts.stretch', 'starts.gram_at') }} = pile_index.gram
    group by pile_index.text_key, starts.place

),

ranked as (

    select *, row_number() over (partition by text_key order by shared desc, place asc) as turn from counted

)

select text_key, place, shared, gram from ranked
where turn = 1
{%- endmacro %}
