"""The terminologies by which identifiers become concepts and branches."""

from corpusdx._base import one_of
from corpusdx._decide.workbench import Row, Workbench
from corpusdx._freshness import require_fresh


def use_terminologies(bench: Workbench, terminology: str | None) -> list[Row]:
    """The newest release for each prefix; or the one named, which then maps other vocabularies too."""
    if loaded := bench.column("select terminology from raw.terminologies"):
        require_fresh(bench.con, "terminologies")
    if terminology is not None:
        one_of(loaded, "terminology", terminology)
    chosen = "select terminology from terminologies where is_latest"
    names = [terminology] if terminology else bench.column(chosen) if loaded else []
    bench.table("chosen_names", "terminology varchar, maps boolean", [(n, bool(terminology)) for n in names])
    return bench.run("concepts")
