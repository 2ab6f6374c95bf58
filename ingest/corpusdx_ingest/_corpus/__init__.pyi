from .articles import ids_in_name as ids_in_name
from .downloads import download_all as download_all
from .exclusions import read_exclusions as read_exclusions
from .label_rules import (
    LabelRules as LabelRules,
    store_rules as store_rules,
    stored_rules as stored_rules,
    warn_of_unused_rules as warn_of_unused_rules,
)
from .listed_splits import Placed as Placed, read_splits_table as read_splits_table
from .manifests import MANIFEST as MANIFEST, written_splits as written_splits
from .options import Column as Column, IdType as IdType, SplitBy as SplitBy
from .own_files_plan import plan_own_files as plan_own_files
from .plan import CorpusFile as CorpusFile, Plan as Plan, is_standoff as is_standoff, stem as stem
from .raw_tables import (
    ROW_TABLES as ROW_TABLES,
    Description as Description,
    copy_shards as copy_shards,
    delete_corpus as delete_corpus,
    insert_corpus as insert_corpus,
    replace_corpus as replace_corpus,
    store_description as store_description,
    stored_description as stored_description,
)
from .recipe_plan import Published as Published
from .recipes import Recipe as Recipe, load_recipe as load_recipe, recipe_names as recipe_names
from .request import Request as Request
from .shards import (
    SCHEMAS as SCHEMAS,
    ShardWriter as ShardWriter,
    Staged as Staged,
    hash64 as hash64,
    shard_paths as shard_paths,
)
from .split_names import WHOLE as WHOLE, check_name as check_name, in_order as in_order
from .staging import stage as stage
from .summary import announce as announce
