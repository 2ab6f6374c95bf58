from ._base import CorpusdxError as CorpusdxError, InputError as InputError, __version__ as __version__
from ._build import build as build
from ._check import check as check
from ._decide.compare.add import compare_add as compare_add
from ._decide.compare.fit import compare_fit as compare_fit
from ._decide.compare.releases import compare_releases as compare_releases
from ._decide.leaderboard.api import leaderboard as leaderboard
from ._decide.resplit.api import resplit as resplit
from ._decide.score.api import score as score
from ._decide.score.storing import ingest_system as ingest_system
from ._decide.suggest.api import suggest as suggest
from ._inputs import (
    catalogue as catalogue,
    ingest_corpus as ingest_corpus,
    ingest_metadata as ingest_metadata,
    ingest_terminology as ingest_terminology,
    list_inputs as list_inputs,
    remove as remove,
)
from ._project import init as init
from ._publish import card as card, export as export, figures as figures, report as report
from ._publish.agree.api import agree as agree
from ._publish.review.api import review as review
from ._publish.write.api import write as write
from ._query import query as query
from ._run import ingest as ingest, run as run
