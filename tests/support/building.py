"""A build without dbt's start-up: the models are compiled once, then replayed."""

import json
from functools import cache
from graphlib import TopologicalSorter

from corpusdx._build import dbt_runner as _dbt_runner
from corpusdx._build.api import _drop, prepare
from corpusdx._project.loading import load_project
from corpusdx._warehouse.opening import writing
from support.cache import MODELS, cached


def _compile(path):
    empty = path.with_name("empty.duckdb")
    with writing(empty):
        pass
    results = _dbt_runner.invoke(["compile", "--select", "resource_type:model"], empty)
    nodes = {result.node.unique_id: result.node for result in results if result.node.resource_type == "model"}
    order = TopologicalSorter({key: node.depends_on.nodes for key, node in nodes.items()}).static_order()
    models = [
        {
            "name": node.alias,
            "schema": node.schema,
            "family": node.tags[0],
            "kind": node.config.materialized,
            "parents": [nodes[key].alias for key in node.depends_on.nodes if key in nodes],
            "sql": node.compiled_code,
        }
        for node in (nodes[key] for key in order if key in nodes)
    ]
    path.write_text(json.dumps(models))


@cache
def compiled_models():
    return json.loads(cached("models.json", MODELS, _compile).read_text())


def quick_build(warehouse, *marts, convention=None, project=None):
    """What `corpusdx build --no-tests` gives; with `marts`, only those and what they need."""
    idle = prepare(load_project(project) if project else None, convention, warehouse)
    models = [model for model in compiled_models() if model["family"] not in idle]
    needed = {"annotations", "bundles", "comparisons", *(marts or (model["name"] for model in models))}
    for model in reversed(models):
        if model["name"] in needed:
            needed.update(model["parents"])
    with writing(warehouse, makes_stale=False) as con:
        con.execute("set preserve_insertion_order = false")
        for model in models:
            if model["name"] in needed and model["kind"] != "ephemeral":
                name, schema = model["name"], model["schema"]
                _drop(con, schema, name)
                con.execute(f'create {model["kind"]} {schema}."{name}" as (\n{model["sql"]}\n)')
                con.execute("insert into raw.models values (?, ?, ?, true)", [name, schema, model["family"]])
                # As dbt does: what is not committed takes memory.
                con.commit()
                con.begin()
    return warehouse
