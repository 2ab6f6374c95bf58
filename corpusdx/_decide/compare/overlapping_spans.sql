-- Pairs an old annotation with the last new one of its label that starts before it ends, if they overlap.
insert into annotation_pairs
with new as (
    from unpaired
    where side = 'new'
    qualify row_number() over (partition by pair, label, span_from order by span_to desc, number) = 1
)

select old.number, new.number
from (from unpaired where side = 'old') as old
asof inner join new on old.pair = new.pair and old.label = new.label and old.span_to > new.span_from
where new.span_to > old.span_from
qualify row_number() over (
    partition by new.number order by old.link is distinct from new.link, old.span_from, old.number
) = 1;
