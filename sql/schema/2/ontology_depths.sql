-- An ontology's depths count only terms of its own prefix. Version 1 counted imported terms too.
create temp table own_depths as
with recursive terms as (
    select
        concepts.terminology,
        concepts.identifier,
        starts_with(concepts.identifier, terminologies.prefix || ':') as is_own
    from raw.concepts
    inner join raw.terminologies on concepts.terminology = terminologies.terminology
    where terminologies.kind = 'ontology' and not concepts.is_obsolete
),

-- Only its finding tells at which edge a cycle was cut.
cut as (
    select input_name as terminology, split_part(message, ' closes a cycle', 1) as edge
    from raw.findings
    where input_kind = 'terminology' and kind = 'cycle'
),

edges as (
    select distinct terms.terminology, terms.identifier, terms.is_own, parents.parent
    from terms
    inner join raw.concept_parents as parents
        on terms.terminology = parents.terminology and terms.identifier = parents.identifier
    left join cut
        on terms.terminology = cut.terminology and terms.identifier || ' is_a ' || parents.parent = cut.edge
    where cut.edge is null
),

below_own as (
    select edges.terminology, edges.identifier
    from edges
    inner join terms on edges.terminology = terms.terminology and edges.parent = terms.identifier
    where terms.is_own
    union
    select edges.terminology, edges.identifier
    from edges
    inner join below_own on edges.terminology = below_own.terminology and edges.parent = below_own.identifier
),

paths as (
    select terms.terminology, terms.identifier, terms.is_own, 1 as depth
    from terms
    left join below_own
        on terms.terminology = below_own.terminology and terms.identifier = below_own.identifier
    where terms.is_own and below_own.identifier is null
    union
    select
        edges.terminology,
        edges.identifier,
        edges.is_own,
        paths.depth + cast(edges.is_own as integer) as depth
    from edges
    inner join paths on edges.terminology = paths.terminology and edges.parent = paths.identifier
)

select terminology, identifier, min(depth) as depth
from paths
where is_own
group by terminology, identifier;

create temp table ontologies as
select terminology from raw.terminologies
where kind = 'ontology';

delete from raw.concept_depths
where terminology in (select ontologies.terminology from ontologies);
insert into raw.concept_depths
select terminology, identifier, depth, 1 as weight from own_depths;

delete from raw.terminology_depths
where terminology in (select ontologies.terminology from ontologies);
insert into raw.terminology_depths
select terminology, null as category, depth, count(*) as weight from own_depths
group by terminology, depth;

update raw.concepts set depth = null
where terminology in (select ontologies.terminology from ontologies);
update raw.concepts set depth = own_depths.depth
from own_depths
where concepts.terminology = own_depths.terminology and concepts.identifier = own_depths.identifier;

drop table own_depths;
drop table ontologies;
