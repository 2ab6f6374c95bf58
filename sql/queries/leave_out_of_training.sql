-- Which documents must be left out of training, to test on any corpus's test split?
select bundle, document_id, pmid, string_agg(distinct test_bundle, ', ' order by test_bundle) as test_bundles
from exclusion_list
where
    test_bundle in (
        select bundles.bundle from bundles
        where bundles.is_held_out
    )
group by bundle, document_key, document_id, pmid
order by bundle, document_id, document_key
