-- Which branches does a corpus use, but its test split never?
select
    whole.bundle as corpus,
    whole.scope,
    whole.terminology,
    whole.release,
    whole.branch,
    whole.branch_name,
    whole.uses
from branch_coverage as whole
inner join comparisons on whole.bundle = comparisons.corpus and comparisons.is_headline
left join branch_coverage as tested
    on
        comparisons.right_bundle = tested.bundle
        and whole.scope = tested.scope
        and whole.terminology = tested.terminology
        and whole.branch = tested.branch
where
    whole.concepts > 0
    and coalesce(tested.concepts, 0) = 0
    -- What a blind test split covers is unknown.
    and comparisons.right_bundle in (
        select linked.bundle from identifier_distribution as linked
        where linked.facet = 'resource' and linked.value <> 'NIL'
    )
order by whole.bundle asc, whole.scope asc, whole.terminology asc, whole.uses desc, whole.branch asc
