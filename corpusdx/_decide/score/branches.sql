-- One row per terminology branch, measure and document: the gold of the run $key, and how much of it is found.
-- As in `branch_coverage`, each use of a concept has a weight of 1.
create or replace temp table branch_counts as
with uses as (
    select measure, document_key, credit, unnest(concepts) as identifier
    from int_scored_items
    where run_key = $key and is_gold
)

select
    'branch' as slice_kind,
    [terminology, branch, branch_name] as value,
    measure,
    document_key,
    round(sum(weight), 12) as gold,
    round(sum(weight * credit), 12) as found,
    0 as predicted,
    0 as correct
from uses
inner join identifier_branches using (identifier)
group by all;
