"""From dbt's compiled nodes to a graph that can be stored and run without dbt."""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, TemplateError, nodes as jinja

from corpusdx._base import ROOT
from corpusdx._models.dbt_runner import on_duckdb
from corpusdx._models.graph import OWN, SCAN, Column, DataTest, Graph, Model

_PLAIN_CONFIG = {"materialized", "schema", "tags", "meta", "docs", "enabled"}
_PLAIN_NAMES = {"ref", "source", "config", "range", "loop"}
_PLAIN_TESTS = {"unique", "not_null", "accepted_values", "relationships", "grain", "holds", "shares"}


def _is_own(node: Any) -> bool:
    return Path(node.original_file_path).parts[:2] == ("models", OWN)


def _is_plain(node: Any) -> bool:
    """Whether running a user's node does no more than run its compiled SQL, which is always the same."""
    if not node.unrendered_config.keys() <= _PLAIN_CONFIG | {"alias"}:
        return False
    if node.resource_type == "test":
        return getattr(node, "test_metadata", None) is not None and node.test_metadata.name in _PLAIN_TESTS
    try:
        names = list(Environment().parse(node.raw_code).find_all(jinja.Name))
    except TemplateError:
        return False
    defined = {name.name for name in names if name.ctx != "load"}
    ours = {name.split(".")[-1] for name in node.depends_on.macros if name.startswith("macro.corpusdx.")}
    return (
        node.language == "sql"
        and node.alias == node.name
        and node.config.materialized in ("table", "view", "ephemeral")
        and not node.constraints
        and {name.name for name in names} <= _PLAIN_NAMES | defined | ours
    )


def _descriptions() -> dict[str, Any]:
    """What the YAML says of each of our models. dbt would take seconds to parse the tests in it."""
    paths = (path for path in (ROOT / "models").glob("*/*/*.yml") if "unit_tests" not in path.name)
    return {one["name"]: one for path in paths for one in yaml.safe_load(path.read_bytes()).get("models", ())}


def _model(
    node: Any, described: dict[str, Any], parents: set[str], sources: set[str], own_sources: set[str]
) -> Model:
    return Model(
        node.alias,
        node.schema,
        OWN if _is_own(node) else node.tags[0],
        node.config.materialized,
        node.config.meta.get("local", False),
        sorted(parents),
        sorted(sources),
        sorted(own_sources),
        described.get("description", "").strip(),
        [
            Column(column["name"], column.get("data_type", ""), column.get("description", "").strip())
            for column in described.get("columns", ())
        ],
        node.compiled_code,
    )


def compile_project(part: str, own_models: Sequence[Path]) -> Graph:
    """The graph of one part: our `models`, our `tests`, or the user's own models and tests."""
    selected = {"models": "resource_type:model", "tests": "resource_type:test", OWN: f"path:models/{OWN}"}
    with on_duckdb(None, own_models, tests=part == "tests") as dbt:
        manifest = dbt(["parse"])
        nodes = {key: node for key, node in manifest.nodes.items() if node.resource_type in ("model", "test")}
        if not all(_is_plain(node) for node in nodes.values() if _is_own(node)):
            return Graph("", {}, [], needs_dbt=True)
        dbt(
            ["compile", "--no-populate-cache", "--select", selected[part], "resource_type:analysis"], manifest
        )
    code, *scan = (
        manifest.nodes[f"analysis.corpusdx.{name}"].compiled_code.strip() for name in ("code", *SCAN)
    )
    graph = Graph(code, {}, [], False, dict(zip(SCAN, scan, strict=True)) if part == "models" else {})
    described = _descriptions() if part == "models" else {}
    parents: dict[str, set[str]] = {}
    sources = {key: {source.name} for key, source in manifest.sources.items()}
    own_sources = dict(sources)
    order = TopologicalSorter({key: sorted(nodes[key].depends_on.nodes) for key in sorted(nodes)})
    for key in (key for key in order.static_order() if key in nodes):
        node = nodes[key]
        parents[key] = set().union(*(parents.get(one, ()) for one in node.depends_on.nodes))
        sources[key] = set().union(*(sources[one] for one in node.depends_on.nodes))
        own_sources[key] = set().union(*(own_sources[one] for one in node.depends_on.nodes))
        if node.resource_type == "test":
            graph.tests.append(DataTest(node.name, sorted(parents[key]), node.compiled_code))
        elif node.config.materialized != "ephemeral":
            if part == (OWN if _is_own(node) else "models"):
                graph.models[node.alias] = _model(
                    node, described.get(node.name, {}), parents[key], sources[key], own_sources[key]
                )
            parents[key], own_sources[key] = {node.alias}, set()
    return graph
