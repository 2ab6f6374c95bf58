-- One row per compared bundle, scope, level and item of that level's set. Tokens stand only in scope `all`.
{{ config(meta={'local': true}) }}

with compared as (

    select * from {{ ref('int_compared_bundles') }}

),

bundles as (

    select * from {{ ref('int_bundles') }}

),

split_tokens as (

    select * from {{ ref('int_split_tokens') }}

),

mention_counts as (

    select * from {{ ref('int_mention_counts') }}

),

identifier_counts as (

    select * from {{ ref('int_identifier_counts') }}

),

mentions as (

    select bundle, scope, mention, sum(annotations) as occurrences
    from mention_counts
    where bundle in (select compared.bundle from compared)
    group by bundle, scope, mention

),

items as (

    select
        bundles.bundle,
        'all' as scope,
        'token' as level,
        false as is_nil,
        split_tokens.occurrences,
        split_tokens.token as item
    from split_tokens
    inner join bundles on split_tokens.corpus = bundles.corpus and split_tokens.split = bundles.split
    where bundles.bundle in (select compared.bundle from compared)

    union all

    select
        bundle,
        scope,
        'mention_token' as level,
        false as is_nil,
        occurrences,
        {{ each(counted_tokens('mention')) }} as item
    from mentions

    union all

    select bundle, scope, 'mention' as level, false as is_nil, occurrences, mention as item
    from mentions

    union all

    select bundle, scope, 'identifier' as level, is_nil, uses as occurrences, identifier as item
    from identifier_counts
    where bundle in (select compared.bundle from compared)

)

select bundle, scope, level, item, is_nil, {{ total('occurrences') }} as occurrences
from items
group by bundle, scope, level, item, is_nil
