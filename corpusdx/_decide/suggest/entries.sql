-- One row per eligible candidate and value that it has.
select eligible.number as candidate, facet_values.number as value, facets.weight::double as weight
from facets
inner join eligible using (unit)
inner join facet_values using (facet, value)
where side = 'pool'
order by 1, 2;
