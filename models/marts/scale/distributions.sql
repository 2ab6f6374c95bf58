-- One row per bundle, scope and measure: its statistics, computed exactly from its histogram.
{{ config(meta={'local': true}) }}

with histograms as (

    select * from {{ ref('histograms') }}

),

bundle_scopes as (

    select distinct bundle, scope, has_links from {{ ref('int_bundle_scopes') }}

),

measures (measure, needs_links) as (

    values
    ('annotations_per_document', false),
    ('annotations_per_1000_tokens', false),
    ('mentions_per_document', false),
    ('identifiers_per_document', true),
    ('mention_length', false),
    ('identifier_redundancy', true),
    ('ambiguity', false),
    ('variation', true)

),

ranked as (

    select
        bundle,
        scope,
        measure,
        value,
        n,
        sum(n) over (partition by bundle, scope, measure order by value) as last_rank,
        sum(n) over same_measure as size,
        sum(value * n) over same_measure / sum(n) over same_measure as mean
    from histograms
    window same_measure as (partition by bundle, scope, measure)

),

statistics as (

    select
        bundle,
        scope,
        measure,
        {{ total('n') }} as n,
        max(mean) as mean,
        sqrt(sum(n * (value - mean) * (value - mean)) / nullif(sum(n) - 1, 0)) as stdev,
        min(value) as min,
        min(case when 2 * last_rank >= size then value end) as lower_middle,
        min(case when 2 * last_rank > size then value end) as upper_middle,
        max(value) as max
    from ranked
    group by bundle, scope, measure

)

select
    bundle_scopes.bundle,
    bundle_scopes.scope,
    measures.measure,
    case when bundle_scopes.has_links or not measures.needs_links then coalesce(statistics.n, 0) end as n,
    statistics.mean,
    statistics.stdev,
    statistics.min,
    (statistics.lower_middle + statistics.upper_middle) / 2 as median,
    statistics.max,
    {{ convention() }} as convention
from bundle_scopes
cross join measures
left join statistics
    on
        bundle_scopes.bundle = statistics.bundle
        and bundle_scopes.scope = statistics.scope
        and measures.measure = statistics.measure
