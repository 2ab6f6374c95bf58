"""A command imports only the heavy libraries that it needs."""

import subprocess
import sys

import pytest

from support.loading import abstracts, write

HEAVY = {
    *("dbt", "duckdb", "ijson", "jinja2", "numpy", "pandas", "pronto", "pyarrow", "pydantic", "pyspark"),
    *("requests", "yaml", "corpusdx._decide.scoped_warehouse", "corpusdx_ingest._terminology.formats"),
}


@pytest.mark.parametrize(
    ("arguments", "needed"),
    [
        (["--help"], set()),
        (["query", "from corpus_summary"], {"duckdb"}),
        (["report"], {"duckdb", "jinja2", "yaml"}),
        # pyarrow imports pandas wherever that is installed.
        (["run", "a.txt"], {"duckdb", "jinja2", "yaml", "numpy", "pyarrow", "pydantic", "ijson", "pandas"}),
    ],
    ids=["help", "query", "report", "run"],
)
def test_heavy_imports(arguments, needed, request):
    if arguments[0] in ("query", "report"):
        request.getfixturevalue("built")
    write({"a.txt": abstracts(1)})
    script = "import atexit, sys, corpusdx._cli as c; atexit.register(lambda: print(*sys.modules)); c.main()"
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    imported = set(done.stdout.splitlines()[-1].split())
    assert "click" in imported and imported & HEAVY <= needed
