from .agree.text import describe_agree as describe_agree
from .cards import card as card
from .reports import figures as figures, report as report
from .review.text import describe_review as describe_review
from .table_files import export as export
from .write.text import describe_write as describe_write
