from . import xml_stream as xml_stream
from .archives import is_ignored as is_ignored
from .cache import cache_folder as cache_folder
from .download import download as download, forget as forget, is_cached as is_cached
from .hashing import sha256 as sha256
from .lists import Id as Id, read_ids as read_ids, read_list as read_list
from .object_storage import (
    copy_file as copy_file,
    file_system as file_system,
    is_remote as is_remote,
    make_folder as make_folder,
    place as place,
    reaching as reaching,
    remove_folder as remove_folder,
)
from .paths import (
    NAMES_FILE as NAMES_FILE,
    Found as Found,
    find_files as find_files,
    fingerprint as fingerprint,
    plain_files as plain_files,
    shared_length as shared_length,
    texts_beside as texts_beside,
    with_companions as with_companions,
)
from .retries import (
    TIMEOUT_SECONDS as TIMEOUT_SECONDS,
    RequestFailed as RequestFailed,
    require_success as require_success,
    with_retries as with_retries,
)
from .scratch import (
    clear_temporary_folder as clear_temporary_folder,
    is_full as is_full,
    scratch_folder as scratch_folder,
)
from .source import (
    Source as Source,
    SourcePart as SourcePart,
    StrPath as StrPath,
    check_encoding as check_encoding,
    encoding_findings as encoding_findings,
)
from .tables import (
    Row as Row,
    Table as Table,
    column_name as column_name,
    find_table as find_table,
    read_table as read_table,
)
from .xml_stream import Element as Element, elements as elements, root_name as root_name
