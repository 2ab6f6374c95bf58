-- One row per bundle and split in it.
select bundle, kind, corpus, split, split_order
from {{ ref('int_bundles') }}
