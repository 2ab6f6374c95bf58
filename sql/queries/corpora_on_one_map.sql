-- Which branches of one ontology do corpora of different vocabularies cover?
select
    terminology,
    release,
    scope,
    branch_name,
    bundle as corpus,
    round(corpus_share, 3) as corpus_share,
    round(mapped_share, 3) as mapped_share
from mapped_coverage
where bundle in (select corpora.corpus from corpora)
order by terminology, scope, branch_name, branch, bundle
