from .arguments import (
    Names as Names,
    at_least as at_least,
    listed as listed,
    listed_paths as listed_paths,
    one_of as one_of,
)
from .atomic_files import replacing as replacing
from .errors import CorpusdxError as CorpusdxError, InputError as InputError
from .locations import EXAMPLES as EXAMPLES, ROOT as ROOT, SQL as SQL, StrPath as StrPath
from .output import to_csv as to_csv, to_json as to_json, to_table as to_table
from .version import __version__ as __version__
