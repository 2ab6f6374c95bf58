-- Which three concepts carry each branch of a corpus?
select
    coverage.bundle as corpus,
    coverage.scope,
    coverage.terminology,
    coverage.release,
    coverage.branch_name,
    round(coverage.corpus_share, 3) as corpus_share,
    string_agg(coalesce(used.name, used.concept), '; ' order by used.rank) as concepts
from branch_coverage as coverage
inner join branch_concepts as used
    on
        coverage.bundle = used.bundle
        and coverage.scope = used.scope
        and coverage.terminology = used.terminology
        and coverage.branch = used.branch
where used.rank <= 3 and coverage.bundle in (select corpora.corpus from corpora)
group by
    coverage.bundle,
    coverage.scope,
    coverage.terminology,
    coverage.release,
    coverage.branch,
    coverage.branch_name,
    coverage.corpus_share
order by coverage.bundle, coverage.scope, coverage.terminology, -coverage.corpus_share, coverage.branch
