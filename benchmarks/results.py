"""The benchmark's results as Markdown tables."""

import os
import platform
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import psutil
from costs import Cost
from tabulate import tabulate


def hardware() -> str:
    described = Path("/proc/cpuinfo")
    lines = described.read_text().splitlines() if described.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (
        f"{cores} cores of {next(names, platform.machine())}, "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB of memory, {platform.system()}, "
        f"Python {platform.python_version()}"
    )


def _table(rows: list[list[str]], headers: list[str]) -> str:
    sides = ("left", *("right",) * (len(headers) - 1))
    return tabulate(rows, headers, "pipe", disable_numparse=True, colalign=sides) if rows else ""


def _ratio(cost: Cost | None, base: Cost | None, measure: str = "seconds") -> str:
    return f"{getattr(cost, measure) / getattr(base, measure):.2f}" if cost and base else ""


@dataclass
class Results:
    versions: list[str]
    """The present version, then the earlier one if there is one."""
    runs: dict[str, dict[str, list[Cost]]] = field(default_factory=dict)
    """For each piece of work and version, what every run cost."""
    comparisons: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Pairs of pieces of work, of which the first's time is divided by the second's."""
    notes: list[str] = field(default_factory=list)

    def add(self, work: str, version: str, cost: Cost) -> None:
        self.runs.setdefault(work, {}).setdefault(version, []).append(cost)

    def typical(self, work: str, version: str) -> Cost | None:
        """Return the median times and the highest peak of memory, or None if the work was not measured."""
        if not (runs := self.runs.get(work, {}).get(version)):
            return None
        seconds, cpu_seconds, megabytes, _ = zip(*runs, strict=True)
        return Cost(median(seconds), median(cpu_seconds), max(megabytes))

    def _costs(self, version: str) -> str:
        rows = []
        for work, runs in self.runs.items():
            if cost := self.typical(work, version):
                times = [run.seconds for run in runs[version]]
                spread = f"{min(times):.2f} to {max(times):.2f}" if len(times) > 1 else ""
                figures = [f"{cost.seconds:.2f}", spread, f"{cost.cpu_seconds:.2f}", f"{cost.megabytes:,.0f}"]
                rows.append([work, str(len(times)), *figures])
        return _table(rows, [version, "runs", "seconds", "range", "CPU seconds", "peak MB"])

    def _against_earlier(self) -> str:
        if len(self.versions) < 2:
            return ""
        rows = []
        for work in self.runs:
            present, earlier = (self.typical(work, version) for version in self.versions)
            if present and earlier:
                measures = ("seconds", "cpu_seconds", "megabytes")
                rows.append([work, *(_ratio(present, earlier, measure) for measure in measures)])
        return _table(rows, [" / ".join(self.versions), "time", "CPU time", "peak memory"])

    def _growth(self) -> str:
        rows = [
            [name, *(_ratio(self.typical(work, v), self.typical(base, v)) for v in self.versions)]
            for name, (work, base) in self.comparisons.items()
        ]
        return _table(rows, ["ratio of times", *self.versions])

    def markdown(self) -> str:
        tables = [*map(self._costs, self.versions), self._against_earlier(), self._growth()]
        notes = "\n".join(f"- {note}" for note in dict.fromkeys(self.notes))
        return "\n\n".join(filter(None, [f"Measured on {hardware()}.", *tables, notes]))
