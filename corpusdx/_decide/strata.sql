-- One row per annotation of the side $tested, with its novelty stratum against the sides $trained.
-- The rules are those of the mart `novelty`, which has only the declared pairs of bundles.
create or replace temp table strata as
with trained as (
    select distinct mention_string, link
    from scoped_annotations
    inner join document_sides using (document_key)
    where list_contains($trained, side) and not is_part
),

known_links as (
    select link from link_concepts
    where identifier in (select identifier from trained inner join link_concepts using (link))
)

select
    document_key,
    annotation_index,
    case
        when mention_string in (select mention_string from trained) then 'memorized'
        when linked_splits.split is null then 'unseen'
        when not exists (from linked_sides where list_contains($trained, side)) then 'unseen'
        when link in (select link from known_links) then 'synonym'
        else 'new_concept'
    end as stratum
from scoped_annotations
inner join document_sides using (document_key)
left join linked_splits using (corpus, split)
where side = $tested and not is_part;
