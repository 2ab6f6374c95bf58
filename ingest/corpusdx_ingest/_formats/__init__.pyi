from . import pubtator as pubtator, pubtator_arrays as pubtator_arrays
from ._choices import NothingLeftError as NothingLeftError
from ._columnar import is_columnar as is_columnar
from ._field_names import (
    NAMES as NAMES,
    candidates as candidates,
    link_field as link_field,
    pick as pick,
    plain as plain,
)
from ._inception import other_versions as other_versions
from ._interface import Format as Format, ReadContext as ReadContext
from ._messages import (
    UNLABELLED as UNLABELLED,
    quote as quote,
    refuse_if_cut_off as refuse_if_cut_off,
    unreadable_line as unreadable_line,
)
from ._record_files import records as records
from ._records import Record as Record, as_text as as_text
from ._registry import (
    GENERAL as GENERAL,
    PLAIN_TEXT as PLAIN_TEXT,
    SPAN_TABLE as SPAN_TABLE,
    detect as detect,
    formats as formats,
    looks_broken as looks_broken,
    read as read,
    why_unreadable as why_unreadable,
)
from ._span_fields import SpanParser as SpanParser, is_span as is_span, whole_number as whole_number
from ._span_links import SpanLink as SpanLink, as_span_link as as_span_link
from ._table_texts import in_table as in_table
from ._tags import (
    TaggedText as TaggedText,
    TagScheme as TagScheme,
    is_outside as is_outside,
    marked_tag as marked_tag,
)
from ._writers import WRITERS as WRITERS, writer as writer
from ._writing import (
    ARTICLE_FIELDS as ARTICLE_FIELDS,
    LOSSES as LOSSES,
    UNFIT_IN_FILE_NAMES as UNFIT_IN_FILE_NAMES,
    SourcedDocument as SourcedDocument,
    Writer as Writer,
)
from .options import ReaderOptions as ReaderOptions
from .pubtator import is_relation_type as is_relation_type
from .pubtator_arrays import Documents as Documents, Mentions as Mentions, Numbers as Numbers
