-- One row per run, scope and gold annotation, with its stratum against what the run learnt from.
-- The strata are those of `novelty`, which has only the declared pairs of bundles.
{{ config(meta={'local': true}) }}

with documents as (

    select * from {{ ref('int_run_documents') }}

),

annotations as (

    select * from {{ ref('int_annotations') }}

),

fragments as (

    select * from {{ ref('stg_fragments') }}

),

senses as (

    select * from {{ ref('int_scope_senses') }}

),

strings as (

    select * from {{ ref('int_mention_strings') }}

),

training as (

    select * from {{ ref('int_run_training') }}

),

concepts as (

    select distinct link, identifier from {{ ref('int_link_identifiers') }}
    where {{ is_concept() }}

),

splits as (

    select distinct scope, corpus, split, split_has_concepts from {{ ref('int_bundle_scopes') }}

),

trained as (

    select distinct training.run_key, mentions.scope, mentions.mention_string, mentions.link
    from training
    inner join {{ ref('int_scope_mentions') }} as mentions
        on training.corpus = mentions.corpus and training.split = mentions.split
    where not mentions.is_part

),

known_strings as (

    select distinct run_key, scope, mention_string from trained

),

known_concepts as (

    select distinct trained.run_key, trained.scope, concepts.identifier
    from trained
    inner join concepts on trained.link = concepts.link

),

known_links as (

    select distinct known_concepts.run_key, known_concepts.scope, concepts.link
    from known_concepts
    inner join concepts on known_concepts.identifier = concepts.identifier

),

trained_scopes as (

    select training.run_key, splits.scope, bool_or(splits.split_has_concepts) as has_concepts
    from training
    inner join splits on training.corpus = splits.corpus and training.split = splits.split
    group by training.run_key, splits.scope

),

discontinuous as (

    select document_key, annotation_index, {{ sorted_set(list_from(['span_start', 'span_end'])) }} as pieces
    from fragments
    where document_key in (select documents.document_key from documents)
    group by document_key, annotation_index

),

tested as (

    select
        documents.run_key,
        senses.scope,
        annotations.document_key,
        annotations.corpus,
        annotations.split,
        annotations.label,
        annotations.mention,
        strings.mention_string,
        annotations.link,
        coalesce(
            discontinuous.pieces,
            {{ list_from([list_from(['annotations.span_start', 'annotations.span_end'])]) }}
        ) as pieces
    from documents
    inner join annotations on documents.document_key = annotations.document_key
    inner join senses
        on annotations.label = senses.label and annotations.link is not distinct from senses.link
    inner join strings on annotations.mention = strings.mention
    left join discontinuous
        on
            annotations.document_key = discontinuous.document_key
            and annotations.annotation_index = discontinuous.annotation_index
    where not annotations.is_part

)

select
    tested.run_key,
    tested.scope,
    tested.document_key,
    tested.label,
    tested.mention,
    tested.link,
    tested.pieces,
    case
        when trained_scopes.run_key is null then null
        when known_strings.run_key is not null then 'memorized'
        when not (trained_scopes.has_concepts and splits.split_has_concepts) then 'unseen'
        when known_links.run_key is not null then 'synonym'
        else 'new_concept'
    end as stratum
from tested
inner join splits
    on tested.scope = splits.scope and tested.corpus = splits.corpus and tested.split = splits.split
left join trained_scopes on tested.run_key = trained_scopes.run_key and tested.scope = trained_scopes.scope
left join known_strings
    on
        tested.run_key = known_strings.run_key
        and tested.scope = known_strings.scope
        and tested.mention_string = known_strings.mention_string
left join known_links
    on
        tested.run_key = known_links.run_key
        and tested.scope = known_links.scope
        and tested.link = known_links.link
where tested.scope in (select scopes.scope from {{ ref('stg_scopes') }} as scopes)
