"""`make thorough` adds the costliest cases: more seeds, larger inputs, and Spark on all the real data."""

import os

import pytest

IS_THOROUGH = bool(os.environ.get("CORPUSDX_TEST_THOROUGH"))

only_thorough = pytest.mark.skipif(not IS_THOROUGH, reason="costly: `make thorough` runs it")
