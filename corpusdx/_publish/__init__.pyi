from .cards import card as card
from .reports import figures as figures, report as report
from .table_files import export as export
from .write.text import describe_write as describe_write
