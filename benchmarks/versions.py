"""The versions of corpusdx that are timed, each installed as a user would install it."""

import sys
import tempfile
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from costs import Cost, measure

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Version:
    name: str
    command: Path
    scratch: Path

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def run(self, folder: Path, *arguments: str | Path, cache: Path | None = None, **settings: str) -> Cost:
        """Run a command in the folder, by default with a cache folder that an earlier run has filled."""
        settings["CORPUSDX_CACHE"] = str(cache or self._warm_cache)
        return measure([self.command, *arguments], folder, settings)

    @cached_property
    def _warm_cache(self) -> Path:
        cache = self.new_folder()
        self.run(self.new_folder(), "run", "--sample", cache=cache)
        return cache


def _git(*arguments: str | Path) -> str:
    return measure(["git", *arguments], ROOT).output.strip()


def short_hash(commit: str) -> str | None:
    try:
        return _git("rev-parse", "--short", "--verify", "--end-of-options", f"{commit}^{{commit}}")
    except (RuntimeError, OSError):
        return None


def unpack(commit: str, folder: Path) -> Path:
    """Write a commit's files into a new folder, leaving the checkout as it is."""
    archive = folder.with_suffix(".zip")
    _git("archive", "--output", archive, commit)
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)
    return folder


def _install(source: Path, scratch: Path) -> Path:
    environment = Path(tempfile.mkdtemp(dir=scratch))
    measure([sys.executable, "-m", "venv", environment], scratch)
    measure([environment / "bin/python", "-m", "pip", "install", "--quiet", source], scratch)
    return environment / "bin/corpusdx"


def prepare(name: str, given: str | None, scratch: Path) -> Version:
    """`given` is the path of an installed command, a commit, or None for the checkout as it stands."""
    if given and Path(given).is_file():
        return Version(name, Path(given).absolute(), scratch)
    commit = given and short_hash(given)
    print(f"Installing {commit or 'the checkout'}.", file=sys.stderr)
    source = unpack(commit, scratch / name) if commit else ROOT
    return Version(f"{name} ({commit})" if commit else name, _install(source, scratch), scratch)
