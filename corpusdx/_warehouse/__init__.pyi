from . import schema as schema
from .connection import Parameters as Parameters, named_rows as named_rows, rows as rows
from .marts import (
    ADDED_BY as ADDED_BY,
    FAMILIES as FAMILIES,
    families_without_input as families_without_input,
    marts as marts,
    tell_of_no_input as tell_of_no_input,
)
from .opening import (
    Connection as Connection,
    fresh_marts as fresh_marts,
    fresh_models as fresh_models,
    literal as literal,
    locate as locate,
    quoted as quoted,
    reading as reading,
    require_fresh as require_fresh,
    writing as writing,
)
from .schema import current_version as current_version
