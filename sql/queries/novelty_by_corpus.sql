-- How much of each test split can be answered from memory?
with refined as (

    select left_bundle, right_bundle, count(*) as refined_size
    from refined_test_set
    where scope = 'all'
    group by left_bundle, right_bundle

)

select
    comparisons.left_bundle,
    comparisons.right_bundle,
    max(case when novelty.stratum = 'memorized' then novelty.share end) as memorized,
    max(case when novelty.stratum = 'synonym' then novelty.share end) as synonym,
    max(case when novelty.stratum = 'new_concept' then novelty.share end) as new_concept,
    max(case when novelty.stratum = 'unseen' then novelty.share end) as unseen,
    max(lookup_baseline.accuracy) as lookup_accuracy,
    coalesce(max(refined.refined_size), 0) as refined_size
from comparisons
inner join novelty
    on comparisons.left_bundle = novelty.left_bundle and comparisons.right_bundle = novelty.right_bundle
inner join lookup_baseline
    on
        novelty.left_bundle = lookup_baseline.left_bundle
        and novelty.right_bundle = lookup_baseline.right_bundle
        and novelty.scope = lookup_baseline.scope
left join refined
    on comparisons.left_bundle = refined.left_bundle and comparisons.right_bundle = refined.right_bundle
where
    novelty.scope = 'all'
    and (comparisons.is_headline or comparisons.corpus is null or comparisons.suites <> 'splits')
group by comparisons.left_bundle, comparisons.right_bundle
order by memorized desc, comparisons.left_bundle asc, comparisons.right_bundle asc
