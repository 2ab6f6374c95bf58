"""Measures the installed corpusdx against its targets of speed and memory, and prints Markdown tables.

Times are given as ratios to a yardstick from the same run: one plain Python pass that tokenises the workload.
Builds leave out dbt's data tests, as `corpusdx run` does. Run it on an idle machine. The exit status is 1 if
a target is missed.
"""

import argparse
import json
import re
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import terminologies
from costs import Cost, in_turn, measure
from results import Results

ROOT = Path(__file__).resolve().parent.parent
COMMAND = Path(sysconfig.get_path("scripts"), "corpusdx")
FIVE = ("anatem", "bc5cdr", "craft", "jnlpba", "ncbi-disease")
MEGABYTES_ALLOWED = 2000
LOW_MEMORY = {"CORPUSDX_MEMORY": "500MB", "CORPUSDX_WORKERS": "1"}
STAGES = {
    "build of families 1 to 3": ("build", "--no-tests", "--family", "scale", "--family", "overlap"),
    "whole build": ("build", "--no-tests"),
}
_REPEATS_OF_SHORT_COMMANDS = 7


class Bench:
    """Each method without an underscore is a part. What several parts need is measured once."""

    def __init__(self, scratch: Path, workload: Path, data: Path, copies: int) -> None:
        self._scratch, self._workload, self._data, self._copies = scratch, workload, data, copies
        self._yardsticks: dict[int, float] = {}
        self.results = Results()

    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def _corpusdx(self, folder: Path, *arguments: str | Path, **settings: str) -> Cost:
        return measure([COMMAND, *arguments], folder, {"CORPUSDX_CACHE": str(self._cache), **settings})

    @cached_property
    def _cache(self) -> Path:
        """A warm cache folder. Filling it also compiles the sources, as an installation does."""
        cache = self._folder()
        measure([COMMAND, "run", "--sample"], self._folder(), {"CORPUSDX_CACHE": str(cache)})
        return cache

    def _files(self, copies: int) -> Path:
        folder = self._scratch / f"copies-{copies}"
        if not folder.exists():
            measure([sys.executable, self._workload, "make", str(copies), folder], self._scratch)
        return folder

    def _yardstick(self, copies: int) -> float:
        if copies not in self._yardsticks:
            command: list[str | Path] = [sys.executable, self._workload, "yardstick", self._files(copies)]
            cost = measure(command, self._scratch)
            self._yardsticks[copies] = seconds = float(cost.output)
            self.results.stage(f"{copies} copies: yardstick", cost._replace(seconds=seconds), seconds)
        return self._yardsticks[copies]

    def _stages(self, copies: int, builds: list[str], **settings: str) -> dict[str, Cost]:
        """The cost of ingest with each build. Every build starts from the warehouse as ingest left it."""
        yardstick, ingested, costs = self._yardstick(copies), self._folder(), {}
        name = ", ".join([f"{copies} copies", *(f"`{key}={value}`" for key, value in settings.items())])

        def stage(what: str, folder: Path, *arguments: str | Path) -> Cost:
            cost = self._corpusdx(folder, *arguments, **settings)
            return self.results.stage(f"{name}: {what}", cost, yardstick)

        ingest = stage("ingest", ingested, "ingest", "corpus", "workload", self._files(copies))
        for build in builds:
            folder = Path(shutil.copytree(ingested, self._folder(), dirs_exist_ok=True))
            costs[build] = in_turn(ingest, stage(build, folder, *STAGES[build]))
            if build == "whole build":
                stage("report", folder, "report")
            shutil.rmtree(folder)
        shutil.rmtree(ingested)
        return costs

    @cached_property
    def _large(self) -> dict[str, Cost]:
        return self._stages(self._copies, list(STAGES))

    def large(self) -> None:
        for (build, cost), most in zip(self._large.items(), (3, 5), strict=True):
            work = f"{self._copies} copies: ingest and {build}"
            self.results.ratio(work, cost.seconds, self._yardstick(self._copies), "the yardstick", most)
            self.results.amount("the same: peak memory", cost.megabytes, "MB", MEGABYTES_ALLOWED)

    def growth(self) -> None:
        large, few = self._large, max(self._copies // 10, 1)
        for build, cost in self._stages(few, list(STAGES)).items():
            work = f"{self._copies} copies against {few}: ingest and {build}"
            self.results.ratio(work, large[build].seconds, cost.seconds, "as long", self._copies / few)

    def memory(self) -> None:
        usual = self._large["whole build"].megabytes
        low = self._stages(self._copies, ["whole build"], **LOW_MEMORY)["whole build"].megabytes
        settings = " and ".join(f"`{key}={value}`" for key, value in LOW_MEMORY.items())
        work = f"{self._copies} copies: peak memory with {settings}"
        self.results.check(work, f"{low:,.0f} MB", f"under the usual {usual:,.0f} MB", low < usual)

    def _project_of_five(self) -> Path:
        folder = self._folder()
        corpora = {name: {"from": str(self._data / "corpora" / name)} for name in FIVE}
        (folder / "corpusdx.yml").write_text(json.dumps({"corpora": corpora}, ensure_ascii=False), "utf-8")
        return folder

    @cached_property
    def _five(self) -> tuple[Path, Cost]:
        folder = self._project_of_five()
        return folder, self._corpusdx(folder, "run")

    def _starts_dbt(self, folder: Path, *arguments: str) -> bool:
        imports = self._corpusdx(folder, *arguments, PYTHONPROFILEIMPORTTIME="1").output
        return re.search(r"\| +dbt(\.|$)", imports, re.MULTILINE) is not None

    def five(self) -> None:
        results, (folder, warm) = self.results, self._five
        # The yardstick is linear in the copies, so no second workload is made for it.
        yardstick = self._yardstick(self._copies) * 100 / self._copies
        cold = self._corpusdx(self._project_of_five(), "run", CORPUSDX_CACHE=str(self._folder()))
        for cache, cost in (("empty", cold), ("warm", warm)):
            work = f"five corpora from files to report, {cache} cache folder"
            results.stage(work, cost, yardstick)
            results.ratio(work, cost.seconds, yardstick, "the yardstick of 100 copies", 2)
        again = results.stage("five corpora: `run` again", self._corpusdx(folder, "run"), yardstick)
        results.ratio("`run` again with nothing changed", again.seconds, warm.seconds, "the first", 0.2)
        has_started = self._starts_dbt(folder, "run")
        results.check(
            "the same: dbt", "started" if has_started else "not started", "no start", not has_started
        )
        apart = self._project_of_five()
        for stage, arguments in (("ingest", ["ingest"]), *list(STAGES.items())[1:], ("report", ["report"])):
            results.stage(f"five corpora: {stage}", self._corpusdx(apart, *arguments), yardstick)

    def startup(self) -> None:
        folder, _ = self._five
        commands: dict[str, Callable[[], Cost]] = {
            "`import duckdb`": lambda: measure([sys.executable, "-c", "import duckdb"], folder),
            "`--help`": lambda: self._corpusdx(folder, "--help"),
            "a small `query`": lambda: self._corpusdx(
                folder, "query", "select * from corpus_summary limit 5"
            ),
        }
        rounds = [[run() for run in commands.values()] for _ in range(_REPEATS_OF_SHORT_COMMANDS)]
        (base_name, base), *ours = zip(commands, map(min, zip(*rounds, strict=True)), strict=True)
        for name, cost in ours:
            self.results.ratio(name, cost.seconds, base.seconds, base_name, 3)

    def terminologies(self) -> None:
        for name, case in terminologies.CASES.items():
            load, base = terminologies.load_and_yardstick(name, self._data)
            work = f"loading {name}"
            self.results.stage(work, load)
            self.results.ratio(work, load.seconds, base.seconds, case.yardstick, case.ratio_allowed)
            self.results.amount(
                "the same: peak memory", load.megabytes, "MB", terminologies.MEGABYTES_ALLOWED
            )

    def dashboard(self) -> None:
        import dashboard

        found = dashboard.measure(self._five[0] / "warehouse.duckdb")
        work = "report of the five corpora"
        self.results.amount(f"{work}: size", found["bytes"] / 1000, "kB", dashboard.BYTES_ALLOWED / 1000)
        self.results.amount(
            f"{work}: slowest redraw", found["slowest_redraw_ms"], "ms", dashboard.REDRAW_MS_ALLOWED
        )


PARTS = [name for name in vars(Bench) if not name.startswith("_")]


def main() -> int:
    shared = ROOT.parent / "shared"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--copies", type=int, default=200, help="of the workload's 1,500 documents (200)")
    parser.add_argument("--workload", type=Path, default=shared / "bench/workload.py", help="its script")
    parser.add_argument(
        "--data", type=Path, default=shared / "data", help="holds corpora/ and terminologies/"
    )
    options = parser.parse_args()
    parts = options.parts or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; the parts are {', '.join(PARTS)}")
    if options.copies < 2:
        parser.error("--copies must be 2 or more")
    for option in ("workload", "data"):
        if not getattr(options, option).exists():
            parser.error(f"{getattr(options, option)} does not exist; name another with --{option}")

    with tempfile.TemporaryDirectory(prefix="benchmark-") as scratch:
        bench = Bench(Path(scratch), options.workload.resolve(), options.data.resolve(), options.copies)
        for part in dict.fromkeys(parts):
            print(f"Measuring {part}.", file=sys.stderr)
            try:
                getattr(bench, part)()
            except (RuntimeError, ImportError) as error:
                print(error, file=sys.stderr)
                bench.results.check(part, "could not be measured", "", False)
    print(bench.results.markdown())
    return 0 if bench.results.is_met else 1


if __name__ == "__main__":
    sys.exit(main())
