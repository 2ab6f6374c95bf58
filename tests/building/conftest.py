import os
from pathlib import Path

import pytest

from corpusdx import CorpusdxError
from corpusdx._build.spark.profile import require_extra, require_java


@pytest.fixture(scope="session")
def spark_data(request):
    """The real data, on a machine that can run Spark. In CI, whatever is missing is a failure."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    try:
        require_extra()
        require_java()
    except CorpusdxError as missing:
        give_up(str(missing))
    if not os.environ.get("CORPUSDX_TEST_DATA"):
        give_up("needs the real data: set CORPUSDX_TEST_DATA to its folder")
    return Path(request.getfixturevalue("data"))
