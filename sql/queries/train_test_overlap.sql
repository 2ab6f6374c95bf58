-- How much of each corpus's test split stands in its training split, or of each fold in the rest?
select
    overlap.left_bundle,
    overlap.right_bundle,
    overlap.level,
    overlap.jaccard,
    overlap.containment,
    overlap.seen_rate
from overlap
inner join comparisons
    on overlap.left_bundle = comparisons.left_bundle and overlap.right_bundle = comparisons.right_bundle
where
    (comparisons.is_headline or list_contains(string_split(comparisons.suites, ', '), 'folds'))
    and overlap.scope = 'all'
order by
    overlap.left_bundle,
    list_position(['token', 'mention_token', 'mention', 'identifier'], overlap.level)
