"""Storing the rules of the topics: the defaults, and a project's changes to them."""

from functools import cache
from importlib.resources import files

import yaml

from corpusdx._project import MetadataSection, Topic
from corpusdx._warehouse import Connection
from corpusdx_ingest._base import log
from corpusdx_ingest._metadata import descriptor

_Rule = tuple[str, str, str]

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


@cache
def _defaults() -> dict[str, Topic]:
    text = (files("corpusdx_ingest") / "_metadata" / "topics.yml").read_text(encoding="utf-8")
    return MetadataSection.model_validate(yaml.safe_load(text)).topics


def _rules(topics: dict[str, Topic]) -> set[_Rule]:
    rules = set()
    for name, topic in topics.items():
        rules |= {(name, "anchor", descriptor(value) or value) for value in topic.anchors}
        rules |= {(name, "exclusion", descriptor(value) or value) for value in topic.exclude}
        rules |= {(name, "journal", value) for value in topic.journals}
    return rules


def store_topics(con: Connection, section: MetadataSection) -> None:
    replaced = {name.lower() for name in section.topics}
    defaults = _defaults() if section.default_topics else {}
    kept = {name: topic for name, topic in defaults.items() if name.lower() not in replaced}
    rules = _rules(kept | section.topics)
    if rules != set(con.execute("select * from raw.topic_rules").fetchall()):
        con.execute("delete from raw.topic_rules")
        columns = [[rule[column] for rule in sorted(rules)] for column in range(3)]
        con.execute("insert into raw.topic_rules select unnest(?), unnest(?), unnest(?)", columns)
    for topic, value in con.execute(_NOT_IN_MESH).fetchall() if section.topics else ():
        if topic in section.topics:
            log.warning(
                "Topic %r: %r is no descriptor of the loaded MeSH, so it has no effect.", topic, value
            )
