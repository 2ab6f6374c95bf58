-- One row per prediction and gold document that it is about, with the gold's offsets.
create or replace temp table placed_predictions as
with spans as (
    select predicted_key, annotation_index, same_texts.document_key, span_start, span_end, false as is_carried
    from same_texts
    inner join predicted_spans on same_texts.predicted_key = predicted_spans.document_key
    union all
    select *, true from carried_spans
),

whole as (
    select
        predicted_key,
        annotation_index,
        document_key,
        is_carried,
        list_sort(list(distinct [span_start, span_end])) as pieces
    from spans
    group by predicted_key, annotation_index, document_key, is_carried
)

select
    row_number() over (order by whole.document_key, predicted_key, whole.annotation_index) as prediction_index,
    predicted_key,
    whole.annotation_index,
    whole.document_key,
    coalesce(renamed_labels.label, given.label) as label,
    -- Tokens joined by spaces are not the string that the system found.
    case
        when is_carried and placement is null and len(pieces) = 1 and given.is_aligned
            then trim(array_slice(gold.text, pieces[1][1] + 1, pieces[1][2]))
        else given.mention
    end as mention,
    case when coalesce(placement, 'grounded') = 'grounded' then pieces end as pieces,
    given.link,
    coalesce(placement, 'offsets') as placement,
    given.is_aligned,
    given.file,
    given.line
from whole
inner join predicted_annotations as given
    on predicted_key = given.document_key and whole.annotation_index = given.annotation_index
left join predicted_placements as placements
    on predicted_key = placements.document_key and whole.annotation_index = placements.annotation_index
left join renamed_labels on given.label = renamed_labels.given
inner join raw.documents as gold on whole.document_key = gold.document_key;

insert into run_predictions
select
    $key, prediction_index, document_key, label, mention, pieces, link, placement, file, line
from placed_predictions
where document_key in (select document_key from run_system_documents where run_key = $key);

insert into run_predicted_links
select distinct $key, link, identifier_index, identifier, resource, is_nil, join_kind, match_type
from predicted_link_identifiers;

insert into run_predicted_candidates
select $key, prediction_index, place, ranked.link
from placed_predictions
inner join predicted_candidates as ranked
    on predicted_key = ranked.document_key and placed_predictions.annotation_index = ranked.annotation_index;

insert into astray_predictions
select $key, prediction_index from placed_predictions
where not is_aligned;

select
    (select count(*) from predicted_annotations) as read,
    (select count(*) from predicted_annotations where is_part) as parts,
    (select count(*) from predicted_annotations where not is_part)
    - count(distinct (predicted_key, annotation_index)) as unmatched,
    count(*) - (select count(*) from run_predictions where run_key = $key) as outside_subset
from placed_predictions;
