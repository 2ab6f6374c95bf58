from . import pubtator as pubtator, pubtator_columns as pubtator_columns
from ._common import (
    cut_off as cut_off,
    ends_with_line_end as ends_with_line_end,
    quote as quote,
    unreadable_line as unreadable_line,
)
from ._interface import Format as Format, ReadContext as ReadContext
from ._registry import (
    detect as detect,
    formats as formats,
    looks_broken as looks_broken,
    read as read,
    split as split,
    why_unreadable as why_unreadable,
)
from .options import ReaderOptions as ReaderOptions
from .pubtator import is_relation_type as is_relation_type
from .pubtator_columns import Documents as Documents, Mentions as Mentions, Numbers as Numbers
