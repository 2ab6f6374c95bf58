"""Where the dbt project, the SQL and the examples are, in a wheel and in a checkout."""

from pathlib import Path

from corpusdx_ingest._files import StrPath as StrPath

_PACKAGE = Path(__file__).resolve().parents[1]
ROOT = _PACKAGE / "_dbt" if (_PACKAGE / "_dbt").is_dir() else _PACKAGE.parent
SQL = ROOT / "sql"
EXAMPLES = ROOT / "examples"
