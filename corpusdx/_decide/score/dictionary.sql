-- One row per continuous mention of the training data, label and link.
-- A label that the gold's corpora do not have takes the place of the gold's only label in the scope, as
-- two corpora may call one kind of thing by two names. Where the gold has several, it is left out.
with links as (
    select link, list_sort(list_distinct(list(identifier))) as concepts from link_concepts
    group by link
),

gold_labels as (
    select distinct label from scope_mentions
    where scope = getvariable('scope') and corpus in (select corpus from gold_documents)
),

entries as (
    select
        mention,
        link,
        case
            when label in (select label from gold_labels) then label
            when exists (from raw.scope_filters where scope = getvariable('scope') and facet = 'label')
                then (select min(label) from gold_labels having count(*) = 1)
        end as label
    from scoped_annotations
    inner join document_sides using (document_key)
    where side = 'train' and not is_part and fragments = 1
)

select mention, label, concepts, min(link) as link, count(*) as annotations
from entries
left join links using (link)
where label is not null
group by all;
