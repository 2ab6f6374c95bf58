"""The bundles, comparisons and roles of a project, as rows of the raw tables."""

from collections.abc import Callable, Iterator

from corpusdx._project import Project
from corpusdx._warehouse import Connection, Rows
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import nearest


def _members_of(project: Project, bundle: str, within: tuple[str, ...] = ()) -> Iterator[str]:
    """The corpora and splits of a declared bundle."""
    if bundle in within:
        raise CorpusdxError(f"The project's bundle {bundle!r} contains itself.")
    for member in project.bundles[bundle]:
        if member in project.bundles:
            yield from _members_of(project, member, (*within, bundle))
        else:
            yield member


def bundle_rows(con: Connection, project: Project, warn: Callable[[str], None]) -> Rows:
    splits = con.execute("select corpus, split from raw.splits").fetchall()
    loaded = {corpus: (corpus, None) for corpus, _ in splits}
    loaded |= {f"{corpus}/{split}": (corpus, split) for corpus, split in splits}

    def is_loaded(name: str, key: str) -> bool:
        if name in loaded:
            return True
        corpus = name.partition("/")[0]
        if corpus in project.corpora and corpus not in loaded:
            warn(f"{key} is left out until {corpus} is loaded: run `corpusdx ingest`.")
            return False
        hint = nearest(name, [*loaded, *project.bundles])
        raise CorpusdxError(
            f"The project's {key} names {name!r}, which is no corpus, split or bundle. {hint}"
        )

    def splits_of(side: str) -> set[str]:
        names = whole.get(side, {side})
        return {f"{corpus}/{split}" for corpus, split in splits if names & {corpus, f"{corpus}/{split}"}}

    if taken := sorted(project.bundles.keys() & loaded.keys()):
        raise CorpusdxError(
            f"The project's bundle {taken[0]!r} has the name of a corpus or split. Rename it."
        )
    # A bundle that lacks a member would give wrong figures under the right name, so it is left out whole.
    members = {bundle: set(_members_of(project, bundle)) for bundle in project.bundles}
    whole = {
        bundle: names
        for bundle, names in members.items()
        if all(is_loaded(name, f"bundles.{bundle}") for name in sorted(names))
    }
    pairs = [
        (suite, pair.left, pair.right)
        for suite, suite_pairs in project.comparisons.items()
        for pair in suite_pairs
        if all(side in members or is_loaded(side, f"comparisons.{suite}") for side in (pair.left, pair.right))
    ]
    for suite, left, right in pairs:
        if both := sorted(splits_of(left) & splits_of(right)):
            warn(
                f"In comparisons.{suite}, {both[0]} is on both sides of {left} against {right}, "
                "so all of it counts as seen."
            )
    roles = {name: role for name, role in project.roles.items() if is_loaded(name, "roles")}
    if corpora := [name for name in roles if "/" not in name]:
        raise CorpusdxError(f"The project's roles names the corpus {corpora[0]!r}. Name CORPUS/SPLIT.")
    return {
        "roles": {(*loaded[name], role) for name, role in roles.items()},
        "bundle_members": {(bundle, *loaded[name]) for bundle in whole for name in whole[bundle]},
        "comparisons": set(pairs),
    }
