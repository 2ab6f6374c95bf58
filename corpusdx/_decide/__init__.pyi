from .compare.text import (
    describe_add as describe_add,
    describe_fit as describe_fit,
    describe_releases as describe_releases,
)
from .printing import heading as heading, paragraphs as paragraphs, table as table
from .resplit.table import splits_by_table as splits_by_table
from .resplit.text import describe_resplit as describe_resplit
from .scoped_warehouse import (
    Row as Row,
    ScopedWarehouse as ScopedWarehouse,
    open_scoped as open_scoped,
    some as some,
)
from .score.text import describe_score as describe_score
from .suggest.text import describe_suggest as describe_suggest
