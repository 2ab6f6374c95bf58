-- One row per value of the facets $facets, numbered from 0: what the bundle has and what the target asks.
create temp table facet_values as
select
    row_number() over (order by facet, value) - 1 as number,
    facet,
    value,
    min(name) as name,
    coalesce(max(weight) filter (side = 'bundle'), 0) as weight,
    coalesce(max(share) filter (side = $target), 0) as target_share
from shares
where side in ('bundle', 'pool', $target) and list_contains($facets, facet)
group by facet, value;

-- One row per candidate that may be picked and of which any of the facets is known, numbered from 0.
create temp table eligible as
select row_number() over (order by position) - 1 as number, candidates.*
from candidates
where barred is null and unit in (select unit from facets where side = 'pool' and list_contains($facets, facet));

from facet_values
order by number;
