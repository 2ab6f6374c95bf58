-- What became of the predictions of the run $key.
with kept as (
    select *, prediction_index in (select prediction_index from astray_predictions where run_key = $key) as is_astray
    from int_scoped_predictions
    where run_key = $key
),

totals as (
    select count(*) as placed, count(*) filter (is_dropped) as dropped from int_ruled_predictions
    where run_key = $key
),

scored as (
    select count(distinct (document_key, kept.label, pieces, concepts)) as scored
    from kept
    left join int_run_links as links on links.run_key = $key and not is_gold and kept.link = links.link
    where pieces is not null
)

select
    dropped as dropped_by_label,
    placed - dropped - (select count(*) from kept) as out_of_scope,
    (select count(pieces) from kept) - scored as duplicates,
    scored,
    (select count(*) from kept where pieces is null) as without_span,
    (select count(*) from kept where is_astray) as text_mismatches,
    (select min({'file': file, 'line': line, 'mention': mention}) from kept where is_astray) as first_mismatch
from totals
cross join scored;
