{# Sets of word 5-grams (shingles), and the sketches by which similar sets are found.
   Which pairs a sketch misses depends on the hash, so Spark works out DuckDB's: see hashes.sql. #}

{# The hashes of `words(text)`. A match of the pattern is costly, so the commonest marks are replaced first. #}
{% macro token_hashes(text) %}{{ adapter.dispatch('token_hashes', 'corpusdx')(text) }}{% endmacro %}

{% macro duckdb__token_hashes(text) -%}
list_transform(
    list_filter(
        string_split(case
            when {{ is_plain_text(text) }} then regexp_replace(
                replace(replace({{ lowercase(text) }}, '.', ' '), ',', ' '), '[^\p{L}\p{N} ]+', ' ', 'g'
            )
            else array_to_string({{ words_of_any_script(text) }}, ' ')
        end, ' '),
        lambda piece: piece <> ''
    ),
    lambda piece: hash(piece)
)
{%- endmacro %}

{# They are mixed once more, as DuckDB does to each before it combines them. #}
{% macro spark__token_hashes(text) %}{{ _mixed(_hashes_of_strings(words(text))) }}{% endmacro %}


{# A 64-bit key of a list of word hashes. #}
{% macro wording_key(hashes) %}{{ adapter.dispatch('wording_key', 'corpusdx')(hashes) }}{% endmacro %}

{% macro duckdb__wording_key(hashes) %}hash({{ hashes }}){% endmacro %}

{% macro spark__wording_key(hashes) %}xxhash64({{ hashes }}){% endmacro %}


{# A 64-bit key of a text in NFC without its white space. #}
{% macro text_key(text) %}{{ adapter.dispatch('text_key', 'corpusdx')(text) }}{% endmacro %}

{% macro duckdb__text_key(text) -%}
{{ join_key("regexp_replace(replace(" ~ composed(text) ~ ", ' ', ''), '[\\x09-\\x0D\\x1C-\\x1F\\x85\\p{Z}]+', '', 'g')") }}
{%- endmacro %}

{% macro spark__text_key(text) -%}
{{ join_key("regexp_replace(" ~ composed(text) ~ ", r'[\\x09-\\x0D\\x1C-\\x1F\\x85\\p{Z}]+', '')") }}
{%- endmacro %}


{# The hashes of the shingles, sorted, with repeats. A text of under five words is its own single shingle. #}
{% macro sorted_shingles(hashes) %}{{ adapter.dispatch('sorted_shingles', 'corpusdx')(hashes) }}{% endmacro %}

{% macro duckdb__sorted_shingles(hashes) -%}
list_sort(list_transform(
    range(1, greatest(len({{ hashes }}) - 3, 2)),
    lambda i: hash({% for step in range(5) %}{{ hashes }}[i + {{ step }}]{{ ', ' if not loop.last }}{% endfor %})
))
{%- endmacro %}

{# Less 2^63, so that Spark's signed numbers sort as DuckDB's unsigned ones do. #}
{% macro spark__sorted_shingles(hashes) -%}
sort_array(transform(
    sequence(0, greatest(size({{ hashes }}) - 5, 0)),
    i -> shiftleft(1L, 63) ^ aggregate(
        sequence(1, 4),
        coalesce(get({{ hashes }}, i), {{ _hash_of_null() }}),
        (sofar, step) -> {{ _scrambled('sofar') }} ^ coalesce(get({{ hashes }}, i + step), {{ _hash_of_null() }})
    )
))
{%- endmacro %}


{# A sorted list without its repeats. #}
{% macro without_repeats(items) %}{{ adapter.dispatch('without_repeats', 'corpusdx')(items) }}{% endmacro %}

{% macro duckdb__without_repeats(items) -%}
list_filter({{ items }}, lambda item, i: item is distinct from {{ items }}[i - 1])
{%- endmacro %}

{% macro spark__without_repeats(items) %}array_distinct({{ items }}){% endmacro %}


{#
One-permutation MinHash. The range of hashes is cut into 48 bands, and a band's key is made from the two
smallest shingles in it. Sets of Jaccard index J share a given key with a probability of about J squared,
so at 0.3 they share some key 99 times in 100. A band with one shingle has a key too, which serves short texts.
#}
{% macro band_keys(shingles) %}{{ adapter.dispatch('band_keys', 'corpusdx')(shingles) }}{% endmacro %}

{% macro _band_width() %}{{ return(2 ** 64 // 48 + 1) }}{% endmacro %}

{% macro duckdb__band_keys(shingles) -%}
{%- set width = "cast(" ~ _band_width() ~ " as ubigint)" -%}
list_transform(
    list_filter(
        range(1, len({{ shingles }}) + 1),
        lambda i: i = 1 or {{ shingles }}[i] // {{ width }} <> {{ shingles }}[i - 1] // {{ width }}
    ),
    lambda i: case
        when {{ shingles }}[i] // {{ width }} = {{ shingles }}[i + 1] // {{ width }}
            then hash({{ shingles }}[i], {{ shingles }}[i + 1])
        else {{ shingles }}[i]
    end
)
{%- endmacro %}

{% macro _band_start(shingle) -%}
({{ shingle }} - pmod({{ shingle }} % {{ _band_width() }} + {{ 2 ** 63 % _band_width() }}, {{ _band_width() }}))
{%- endmacro %}

{% macro spark__band_keys(shingles) -%}
transform(
    filter(
        sequence(0, size({{ shingles }}) - 1),
        i -> i = 0 or {{ _band_start('get(' ~ shingles ~ ', i)') }} <> {{ _band_start('get(' ~ shingles ~ ', i - 1)') }}
    ),
    i -> case
        when {{ _band_start('get(' ~ shingles ~ ', i)') }} = {{ _band_start('get(' ~ shingles ~ ', i + 1)') }}
            then xxhash64(get({{ shingles }}, i), get({{ shingles }}, i + 1))
        else get({{ shingles }}, i)
    end
)
{%- endmacro %}


{# 2,048 bits, one set for each shingle. #}
{% macro shingle_bitmap(shingles) %}{{ adapter.dispatch('shingle_bitmap', 'corpusdx')(shingles) }}{% endmacro %}

{% macro duckdb__shingle_bitmap(shingles) -%}
list_aggregate(
    list_transform({{ shingles }}, lambda shingle: cast(shingle & cast(2047 as ubigint) as int)),
    'bitstring_agg', 0, 2047
)
{%- endmacro %}

{# The places of the bits. #}
{% macro spark__shingle_bitmap(shingles) -%}
array_distinct(transform({{ shingles }}, shingle -> cast(shingle & 2047 as smallint)))
{%- endmacro %}


{# The number of bits in which two bitmaps differ. At least so many shingles are in one set only. #}
{% macro differing_bits(one, other) %}{{ adapter.dispatch('differing_bits', 'corpusdx')(one, other) }}{% endmacro %}

{% macro duckdb__differing_bits(one, other) %}bit_count(xor({{ one }}, {{ other }})){% endmacro %}

{% macro spark__differing_bits(one, other) -%}
size({{ one }}) + size({{ other }}) - 2 * size(array_intersect({{ one }}, {{ other }}))
{%- endmacro %}


{# The Jaccard index of two lists without repeats. #}
{% macro jaccard(one, other) %}{{ adapter.dispatch('jaccard', 'corpusdx')(one, other) }}{% endmacro %}

{% macro duckdb__jaccard(one, other) -%}
list_transform(
    [len(list_intersect({{ one }}, {{ other }}))],
    lambda common: cast(common as double) / (len({{ one }}) + len({{ other }}) - common)
)[1]
{%- endmacro %}

{% macro spark__jaccard(one, other) -%}
transform(
    array(size(array_intersect({{ one }}, {{ other }}))),
    common -> cast(common as double) / (size({{ one }}) + size({{ other }}) - common)
)[0]
{%- endmacro %}


{# A whole number with one bit set, at a place from 0 to 62. #}
{% macro bit_at(place) %}{{ adapter.dispatch('bit_at', 'corpusdx')(place) }}{% endmacro %}

{% macro duckdb__bit_at(place) %}(cast(1 as bigint) << ({{ place }})){% endmacro %}

{% macro spark__bit_at(place) %}shiftleft(1L, cast({{ place }} as int)){% endmacro %}


{# Aggregate: a list of structs with these values under these names, from the rows that meet the condition. #}
{% macro list_of(values, names, condition) -%}
{{ adapter.dispatch('list_of', 'corpusdx')(values, names, condition) }}
{%- endmacro %}

{% macro duckdb__list_of(values, names, condition) -%}
list({ {%- for name in names %}'{{ name }}': {{ values[loop.index0] }}{{ ', ' if not loop.last }}{% endfor -%} })
filter (where {{ condition }})
{%- endmacro %}

{% macro spark__list_of(values, names, condition) -%}
collect_list(named_struct({% for name in names %}'{{ name }}', {{ values[loop.index0] }}{{ ', ' if not loop.last }}{% endfor %}))
filter (where {{ condition }})
{%- endmacro %}
