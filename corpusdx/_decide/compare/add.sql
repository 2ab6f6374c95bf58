-- One row per facet and value that the usable added documents have and the base has not.
select
    added.facet,
    added.value,
    coalesce(added.name, known_concepts.name) as name,
    added.weight as uses,
    coalesce(tested.weight, 0) as test_uses
from shares as added
left join shares as base on base.side = 'base' and added.facet = base.facet and added.value = base.value
left join shares as tested on tested.side = 'test' and added.facet = tested.facet and added.value = tested.value
left join known_concepts on added.facet = 'concepts' and added.value = known_concepts.identifier
where added.side = 'usable' and base.value is null
order by added.facet, test_uses desc, uses desc, added.value;
