"""Puts the chart library into the package as it is built, so that the first report need not bundle it."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ChartLibraryHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        library = runpy.run_path(str(Path(self.root, "dashboard/corpusdx_dashboard/_chart_library.py")))
        self._scratch = tempfile.TemporaryDirectory()
        path: Path = library["INSTALLED"]
        # An editable install runs from the checkout, so its copy goes there.
        if version != "editable":
            path = Path(self._scratch.name, path.name)
            build_data["force_include"][str(path)] = f"corpusdx_dashboard/{path.name}"
        library["bundle_into"](path)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
