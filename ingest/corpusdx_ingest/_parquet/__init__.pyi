from .folder import (
    Origin as Origin,
    Shard as Shard,
    corpus_folder as corpus_folder,
    digests as digests,
    is_whole as is_whole,
    manifests as manifests,
    read_shard as read_shard,
    readable_shards as readable_shards,
    remove as remove,
)
from .publishing import publish as publish
