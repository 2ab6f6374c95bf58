from .compare.text import (
    describe_add as describe_add,
    describe_fit as describe_fit,
    describe_releases as describe_releases,
)
from .concepts import use_terminologies as use_terminologies
from .leaderboard.api import f1_intervals as f1_intervals
from .leaderboard.text import describe_leaderboard as describe_leaderboard
from .offsets import Ruler as Ruler, carry as carry
from .pairing import (
    NO_LETTERS as NO_LETTERS,
    Pairing as Pairing,
    Text as Text,
    full_texts as full_texts,
    id_and_letters as id_and_letters,
    read_texts as read_texts,
)
from .printing import (
    SHOWN as SHOWN,
    figure as figure,
    heading as heading,
    paragraphs as paragraphs,
    table as table,
)
from .resplit.table import splits_by_table as splits_by_table
from .resplit.text import describe_resplit as describe_resplit
from .scoped_warehouse import (
    SCOPED_MARTS as SCOPED_MARTS,
    Row as Row,
    ScopedWarehouse as ScopedWarehouse,
    open_scoped as open_scoped,
    some as some,
)
from .score.floor import dictionary_floor as dictionary_floor
from .score.resampling import Counts as Counts, bootstrap as bootstrap, interval as interval
from .score.storing import store_system as store_system
from .score.text import describe_score as describe_score
from .suggest.text import describe_suggest as describe_suggest
