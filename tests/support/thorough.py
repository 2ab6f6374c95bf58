"""`CORPUSDX_TEST_THOROUGH` makes the costliest tests run on more seeds and all the real data."""

import os

IS_THOROUGH = bool(os.environ.get("CORPUSDX_TEST_THOROUGH"))
