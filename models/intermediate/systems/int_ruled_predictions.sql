-- One row per prediction, under the label rules of its document's corpus.
-- A predicted label may be from before or after the rules, and may differ from the gold's in letter case.
{{ config(meta={'local': true}) }}

with predictions as (

    select * from {{ ref('stg_predictions') }}

),

documents as (

    select * from {{ ref('int_run_documents') }}

),

repeats as (

    select * from {{ ref('stg_documents') }}

),

annotations as (

    select * from {{ ref('stg_annotations') }}

),

rules as (

    select * from {{ ref('stg_label_rules') }}

),

-- A repeat that the convention leaves out hands its predictions to the first copy.
placed as (

    select
        predictions.run_key,
        predictions.prediction_index,
        predictions.label,
        predictions.mention,
        predictions.pieces,
        predictions.link,
        predictions.placement,
        predictions.file,
        predictions.line,
        documents.document_key,
        documents.corpus,
        documents.split
    from predictions
    inner join repeats on predictions.document_key = repeats.document_key
    inner join documents
        on
            predictions.run_key = documents.run_key
            and documents.document_key = case
                when repeats.is_repeat and {{ convention() }} = 'strict' then repeats.first_key_with_text
                else repeats.document_key
            end

),

-- NIL counts as a link here, under either convention.
gold_labels as (

    select
        corpus,
        split,
        label,
        sum(count(link)) over (partition by corpus, split) > 0 as split_has_links,
        sum(count(link)) over (partition by corpus, label) > 0 as label_has_links
    from annotations
    where is_kept and corpus in (select documents.corpus from documents)
    group by corpus, split, label

),

labels as (

    select distinct corpus, label, label_has_links from gold_labels

),

splits as (

    select distinct corpus, split, split_has_links from gold_labels

),

ruled as (

    select
        corpus,
        source_label,
        max(label) filter (where action = 'rename') as label,
        bool_or(action = 'keep') as is_kept,
        bool_or(action = 'drop') as is_dropped
    from rules
    group by corpus, source_label

),

known as (

    select corpus, label from labels
    union distinct
    select corpus, source_label as label from ruled

),

given as (

    select distinct corpus, label from placed
    where label is not null

),

spelled as (

    select
        given.corpus,
        given.label as given_label,
        case when count(known.label) = 1 then min(known.label) else given.label end as label
    from given
    left join known
        on given.corpus = known.corpus and {{ lowercase('given.label') }} = {{ lowercase('known.label') }}
    group by given.corpus, given.label

),

keeping as (

    select distinct corpus from ruled
    where is_kept

),

counted as (

    select
        spelled.corpus,
        spelled.given_label,
        case
            when ruled.is_dropped is not true and (keeping.corpus is null or ruled.is_kept)
                then coalesce(ruled.label, spelled.label)
            else labels.label
        end as label
    from spelled
    left join ruled on spelled.corpus = ruled.corpus and spelled.label = ruled.source_label
    left join keeping on spelled.corpus = keeping.corpus
    left join labels on spelled.corpus = labels.corpus and spelled.label = labels.label

)

select
    placed.run_key,
    placed.prediction_index,
    placed.document_key,
    placed.label as given_label,
    counted.label,
    placed.label is not null and counted.label is null as is_dropped,
    placed.mention,
    placed.pieces,
    placed.link,
    placed.placement,
    placed.file,
    placed.line,
    splits.split_has_links is not false and labels.label_has_links is not false as is_link_judged
from placed
left join counted on placed.corpus = counted.corpus and placed.label = counted.given_label
left join labels on placed.corpus = labels.corpus and counted.label = labels.label
left join splits on placed.corpus = splits.corpus and placed.split = splits.split
