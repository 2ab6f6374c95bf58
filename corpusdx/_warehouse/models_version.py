"""Which models these are. `sql/macros/freshness.sql` works out the same value inside dbt."""

import hashlib
import re
from functools import cache

from corpusdx._base import ROOT, SQL

_MACRO = re.compile(r"{%-?\s*(macro|materialization)\s.*?{%-?\s*end\1\s*-?%}", re.DOTALL)


@cache
def models_version() -> str:
    """A digest of the text of every model and macro, wherever they are installed."""
    models = ROOT / "models"
    texts = [
        path.read_text(encoding="utf-8")
        for path in models.rglob("*.sql")
        if not path.is_relative_to(models / "custom")
    ]
    for path in (SQL / "macros").rglob("*.sql"):
        texts += [macro[0] for macro in _MACRO.finditer(path.read_text(encoding="utf-8"))]
    whole = " ".join(sorted(" ".join(text.split()) for text in texts))
    return hashlib.md5(whole.encode(), usedforsecurity=False).hexdigest()
