from .compare.text import (
    describe_add as describe_add,
    describe_fit as describe_fit,
    describe_releases as describe_releases,
)
from .resplit.text import describe_resplit as describe_resplit
from .score.text import describe_score as describe_score
from .suggest.text import describe_suggest as describe_suggest
