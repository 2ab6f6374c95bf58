from .connection import (
    Connection as Connection,
    Parameters as Parameters,
    interrupt_all as interrupt_all,
    literal as literal,
    named_rows as named_rows,
    quoted as quoted,
    rows as rows,
    spare_memory as spare_memory,
    when_free as when_free,
)
from .hashes import Hashes as Hashes, Part as Part, row_hash as row_hash, stored_hashes as stored_hashes
from .opening import (
    PARQUET as PARQUET,
    commit as commit,
    locate as locate,
    read_from as read_from,
    reading as reading,
    writing as writing,
)
from .schema import create_schema as create_schema, current_version as current_version
from .settings import (
    Rows as Rows,
    differing as differing,
    get_setting as get_setting,
    scope_rows as scope_rows,
    set_setting as set_setting,
    store_rows as store_rows,
    topic_rows as topic_rows,
)
