-- One row per pair of bundles that is compared: each pair of a corpus's splits, and the declared pairs.
{{ config(meta={'local': true}) }}

select left_bundle, right_bundle, corpus, suites, is_headline
from {{ ref('int_comparisons') }}
