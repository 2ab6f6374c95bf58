"""Vega and Vega-Lite as one script that needs no network."""

import hashlib
from contextlib import suppress
from pathlib import Path

VEGA_LITE = "6.1"
INSTALLED = Path(__file__).with_name(f"vega-lite-{VEGA_LITE}.txt")
"""Made as the package is built. A checkout that was never installed lacks it."""


def _digest(script: bytes) -> bytes:
    return hashlib.sha256(script).hexdigest().encode()


def bundle_into(path: Path) -> str:
    """Bundle the script, which takes seconds, and keep it at `path` with a checksum, if possible."""
    import vl_convert

    made = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;", vl_version=VEGA_LITE).encode()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_digest(made) + b"\n" + made)
    return made.decode()


def chart_library(cache: Path) -> str:
    """Return the script: the installed copy, else one that is kept in the folder `cache`."""
    cached = cache / "charts" / INSTALLED.name
    for path in (INSTALLED, cached):
        with suppress(OSError):
            checksum, _, kept = path.read_bytes().partition(b"\n")
            if checksum == _digest(kept):
                return kept.decode()
    return bundle_into(cached)
