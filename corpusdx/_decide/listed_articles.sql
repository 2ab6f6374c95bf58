-- One row per entry of a list and the PMID that it stands for.
create or replace temp table asked_articles as
with other_ids as (
    select pmid, unnest([pmcid, doi]) as other_id from articles
)

select place, coalesce(asked.pmid, other_ids.pmid) as pmid
from asked
left join other_ids using (other_id);

insert into article_sides
select distinct $side, pmid from asked_articles
where pmid is not null;

select place, pmid from asked_articles
semi join articles using (pmid);
