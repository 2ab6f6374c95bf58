"""Settings that are valid, but probably not what the user meant."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from corpusdx._project import Scope
from corpusdx._warehouse import Connection
from corpusdx_ingest._base import log, nearest

_NOT_IN_MESH = """
select distinct r.topic, r.value
from raw.topic_rules as r
where r.rule_kind <> 'journal'
    and exists (select 1 from raw.terminologies where kind = 'mesh')
    and r.value not in (select identifier from raw.concepts where concept_type = 'descriptor')
    and lower(r.value) not in (
        select lower(name) from raw.concepts where concept_type = 'descriptor' and name is not null
    )
order by 1, 2
"""


def warn_of_idle_labels(con: Connection, own: Mapping[str, Scope]) -> None:
    """Warn about scope labels that look like typos of a loaded label, and about scopes that match none."""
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


def warn_of_idle_topics(con: Connection, own: Collection[str]) -> None:
    """Warn about descriptors of the project's topics that the loaded MeSH lacks."""
    for topic, value in con.execute(_NOT_IN_MESH).fetchall() if own else ():
        if topic in own:
            log.warning(
                "Topic %r: %r is no descriptor of the loaded MeSH, so it has no effect.", topic, value
            )
