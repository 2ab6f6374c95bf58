"""Chooses the annotations to write. Every change to them goes through `Annotations.change`.

The temporary table `written` has a row for each annotation. `fragments` is NULL for a continuous one.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from corpusdx._decide import Row, ScopedWarehouse, some
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import nearest

CHANGES = {
    "label_rule": "left out by a label rule of the corpus",
    "renamed_by_rule": "given another label by a label rule of the corpus",
    "composite_part": "left out as parts of composite mentions, which the strict convention does not count",
    "scope": "left out, as they are not in the scope",
    "refined": "left out of the refined test set",
    "fix_added": "added by --fixes",
    "fix_altered": "altered by --fixes",
    "fix_removed": "removed by --fixes",
    "fix_parts": "parts of composite mentions, removed or relabelled with their whole by --fixes",
    "relabelled": "given another label by --label-map",
}

# The links are the stored ones, as the strict convention takes NIL out of those of `annotations`.
_WRITTEN = """
create temp table written as
with fragments as (
    select document_key, annotation_index, list([span_start, span_end] order by fragment_index) as fragments
    from raw.fragments
    semi join chosen using (document_key)
    group by all
)

select
    document_key, annotation_index, stored.label, counted.label as ruled_label, stored.mention,
    stored.span_start, stored.span_end, fragments.fragments, stored.link,
    stored.source_link, stored.is_part, stored.is_aligned
from raw.annotations as stored
semi join chosen using (document_key)
left join annotations as counted using (document_key, annotation_index)
left join fragments using (document_key, annotation_index)
"""
_ANNOTATED_LABELS = """
create temp table annotated_labels as
select distinct corpus, label from scope_mentions
where scope = getvariable('scope') and corpus in (select corpus from given_splits)
"""
_KEPT_BY = "(document_key, annotation_index) in (select (document_key, annotation_index) from {})"
# What is new against each of several bundles is new against all of them together.
_REFINED = """
create or replace temp table refined as
with pairs as (
    select right_bundle, mention_string, link as concept_link
    from refined_test_set
    where scope = getvariable('scope') and list_contains($trained, left_bundle)
    group by all
    having count(*) = len($trained)
),

links as (select distinct link, concept_link from raw.link_identifiers),

candidates as (
    select document_key, annotation_index, place, bundle, mention_string, concept_link
    from written
    inner join (select document_key, annotation_index, mention_string from scoped_annotations)
        using (document_key, annotation_index)
    inner join chosen using (document_key)
    inner join bundles on (chosen.corpus, source_split) = (bundles.corpus, bundles.split)
    left join links using (link)
    where list_contains($tested, bundle) and not is_part
)

select document_key, annotation_index
from candidates
semi join pairs on
    bundle = right_bundle
    and candidates.mention_string = pairs.mention_string
    and candidates.concept_link is not distinct from pairs.concept_link
qualify row_number() over (
    partition by bundle, mention_string, concept_link order by place, annotation_index
) = 1
"""


class Annotations:
    """The annotations in scope of the chosen documents."""

    def __init__(self, scoped: ScopedWarehouse) -> None:
        self._scoped = scoped
        self._counts: Counter[str] = Counter()
        scoped.con.execute(_WRITTEN)
        scoped.con.execute(_ANNOTATED_LABELS)
        if scoped.convention == "strict":
            self.change("composite_part", "delete from written where is_part")
        self.change("label_rule", "delete from written where ruled_label is null")
        if scoped.scope != "all":
            self.change("scope", f"delete from written where not {_KEPT_BY.format('scoped_annotations')}")
        self.change("renamed_by_rule", "update written set label = ruled_label where label <> ruled_label")
        scoped.con.execute("alter table written drop column ruled_label")

    def change(self, kind: str, sql: str, **parameters: object) -> None:
        """Run a statement that changes `written`, and count its rows as one of `CHANGES`."""
        self._counts[kind] += self._scoped.column(sql, **parameters)[0]

    def replace(self, sql: str) -> None:
        """Put the rows of a query in the place of all annotations. Each source may then have any label."""
        self._counts.clear()
        self._scoped.con.execute(f"delete from written; insert into written by name {sql}")
        self._scoped.con.execute(
            "create or replace temp table annotated_labels as "
            "select distinct given_splits.corpus, label from given_splits cross join annotated_labels"
        )

    def changes(self) -> list[Row]:
        counts = +self._counts
        return [{"kind": kind, "annotations": counts[kind], "description": CHANGES[kind]} for kind in counts]

    def refine(self, tested: Sequence[str], trained: Sequence[str]) -> None:
        """Keep the first annotation of each string and link that `refined_test_set` has."""
        self._scoped.splits(trained)
        compared = self._scoped.con.execute("select left_bundle, right_bundle from comparisons").fetchall()
        for left, right in ((left, right) for left in trained for right in tested):
            if (left, right) not in compared:
                lefts = sorted(one for one, other in compared if other == right)
                raise CorpusdxError(
                    f"There is no refined set of {right} against {left}, as the two are not compared. "
                    + (f"There is one against {some(lefts)}. " if lefts else "")
                    + "Name two splits of a corpus, or add the pair to `comparisons` in the project file."
                )
        self._scoped.con.execute(_REFINED, {"tested": tested, "trained": trained})
        self.change("refined", f"delete from written where not {_KEPT_BY.format('refined')}")

    def relabel(self, label_map: Mapping[str, str]) -> None:
        """Rename labels, all at once: a new name is not looked up again."""
        labels = self._scoped.column("select distinct label from annotated_labels order by label")
        for old, new in label_map.items():
            if not new.strip():
                raise CorpusdxError(f"--label-map gives {old!r} no new name. To drop labels, use --scope.")
            if old not in labels:
                message = f"--label-map names {old!r}, which is no label here. {nearest(old, labels)}"
                self._scoped.warn("unused_label", message)
        renamed = ((old, new.strip()) for old, new in label_map.items() if old != new.strip())
        self._scoped.table("label_map", "old_label varchar, new_label varchar", renamed)
        rename = "update {} set label = new_label from label_map where label = old_label"
        self._scoped.con.execute(rename.format("annotated_labels"))
        self.change("relabelled", rename.format("written"))
