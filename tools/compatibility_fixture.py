"""Writes the sample's raw tables as the test fixture of the newest schema version.

Run it once for each version. The fixture of a released version is never made again.
"""

import lzma
import os
import tempfile
from pathlib import Path

import corpusdx
from corpusdx._base.locations import EXAMPLES, ROOT
from corpusdx._warehouse.schema import current_version

if __name__ == "__main__":
    # From here, the files' names are stored without this machine's folders.
    os.chdir(EXAMPLES / "sample")
    with tempfile.TemporaryDirectory(dir=".") as scratch:
        warehouse = Path(scratch, "warehouse.duckdb")
        corpusdx.ingest(warehouse=warehouse)
        target = ROOT / "tests" / "faults" / f"version-{current_version()}.duckdb.xz"
        target.write_bytes(lzma.compress(warehouse.read_bytes()))
