from .cards import card as card
from .reports import figures as figures, report as report
from .review.text import describe_review as describe_review
from .table_files import export as export
from .write.text import describe_write as describe_write
from .write.version import (
    VERSION_MARTS as VERSION_MARTS,
    NewAnnotation as NewAnnotation,
    write_version as write_version,
)
