"""Vega and Vega-Lite as one script that needs no network."""

import hashlib
from contextlib import suppress
from pathlib import Path

import vl_convert

VEGA_LITE = "6.1"


def _digest(script: bytes) -> bytes:
    return hashlib.sha256(script).hexdigest().encode()


def chart_library(cache: Path) -> str:
    """Return the script. Bundling it takes seconds, so it is kept in `cache` with a checksum, if possible."""
    key = _digest(f"{vl_convert.__version__} {VEGA_LITE}".encode())[:16].decode()  # type: ignore[attr-defined]
    path = cache / "charts" / f"vega-{key}.txt"
    with suppress(OSError):
        checksum, _, kept = path.read_bytes().partition(b"\n")
        if checksum == _digest(kept):
            return kept.decode()

    made = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;", vl_version=VEGA_LITE).encode()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_digest(made) + b"\n" + made)
    return made.decode()
