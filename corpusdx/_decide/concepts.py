"""Choose the terminologies that resolve identifiers to concepts and branches."""

from corpusdx._base import one_of
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse
from corpusdx._freshness import require_fresh


def use_terminologies(scoped: ScopedWarehouse, terminology: str | None) -> list[Row]:
    """Use the newest release for each prefix, or only `terminology` with its cross-references."""
    if loaded := scoped.column("select terminology from raw.terminologies"):
        require_fresh(scoped.con, "terminologies")
    if terminology is not None:
        one_of(loaded, "terminology", terminology)
    chosen = "select terminology from terminologies where is_latest"
    names = [terminology] if terminology else scoped.column(chosen) if loaded else []
    scoped.table("chosen_names", "terminology varchar, maps boolean", [(n, bool(terminology)) for n in names])
    return scoped.run("concepts")
