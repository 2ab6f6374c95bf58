-- One row per level, document of `grouped` and item: the occurrences that a seen rate counts.
-- mention and identifier are the levels of `overlap`; string gives the memorized share of `novelty`.
create or replace temp table items as
with own as (
    select document_key, label, counted_mention, mention_string, link, is_part from scoped_annotations
    semi join grouped using (document_key)
),

occurrences as (
    select 'mention' as level, document_key, counted_mention as item from own
    union all
    select 'string', document_key, mention_string from own where not is_part
    union all
    select 'identifier', document_key, identifier from own inner join link_concepts using (link)
    union all
    select 'label', document_key, label from own
)

select level, document_key, item, count(*) as occurrences from occurrences
group by all;
