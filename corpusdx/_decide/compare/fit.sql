-- One row per value that the target has, with what the side $side has of it; the largest gaps first.
select
    target.facet,
    target.value,
    coalesce(target.name, known_concepts.name) as name,
    target.weight,
    target.share as target_share,
    coalesce(own.weight, 0) as own_weight,
    coalesce(own.share, 0) as share
from shares as target
left join shares as own on own.side = $side and target.facet = own.facet and target.value = own.value
left join known_concepts on target.facet = 'concepts' and target.value = known_concepts.identifier
where target.side = 'target'
order by target.facet, round(coalesce(own.share, 0) - target.share, 12), target.value;
