"""Settings that are valid, but probably not what the user meant."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from corpusdx._project import Scope
from corpusdx._warehouse import Connection
from corpusdx_ingest._base import log, nearest


def warn_of_idle_labels(con: Connection, own: Mapping[str, Scope]) -> None:
    """A scope may name labels of corpora that are not loaded, so only likely slips are worth a word."""
    if not any(scope.labels for scope in own.values()):
        return
    rows = con.execute(
        """select distinct coalesce(rules.label, found.label)
        from (select distinct corpus, label from raw.annotations) as found
        left join raw.label_rules as rules
            on found.corpus = rules.corpus and found.label = rules.source_label and action = 'rename'"""
    ).fetchall()
    labels = {label.lower() for (label,) in rows}
    for name, scope in own.items() if labels else ():
        idle = [label for label in scope.labels or () if label.lower() not in labels]
        for label in idle:
            if idle == scope.labels or get_close_matches(label.lower(), labels, cutoff=0.8):
                hint = nearest(label.lower(), labels)
                log.warning(
                    "The project's scopes.%s names %r, which no annotation has. %s", name, label, hint
                )


def warn_of_splits_on_both_sides(
    pairs: Iterable[tuple[str, str, str]], bundles: Mapping[str, set[str]], splits: Sequence[tuple[str, str]]
) -> None:
    """`pairs` are each a suite and its two sides; `bundles` gives the members of the declared ones."""

    def splits_of(side: str) -> set[str]:
        names = bundles.get(side, {side})
        return {f"{corpus}/{split}" for corpus, split in splits if names & {corpus, f"{corpus}/{split}"}}

    for suite, left, right in pairs:
        if both := sorted(splits_of(left) & splits_of(right)):
            message = "In comparisons.%s, %s is on both sides of %s against %s, so all of it counts as seen."
            log.warning(message, suite, both[0], left, right)
