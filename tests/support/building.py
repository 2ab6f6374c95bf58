"""Building only the marts that a test reads."""

from corpusdx._build import store_settings
from corpusdx._build.on_duckdb import build_on_duckdb
from corpusdx._freshness import families_without_input
from corpusdx._models import compiled_project
from corpusdx._project import load_project
from corpusdx._warehouse import commit, writing


def quick_build(warehouse, *marts, convention=None, project=None):
    """What `corpusdx build --no-tests` gives; with `marts`, only those and what they need."""
    graph = compiled_project()
    wanted = ["annotations", "bundles", "comparisons", *(marts or graph.models)]
    with writing(warehouse, may_create=False) as con:
        store_settings(con, project and load_project(project), convention, warehouse)
        commit(con)
        build_on_duckdb(con, graph, wanted, families_without_input(con), tests=False)
    return warehouse


def store_project(project=None):
    """Store the project's settings, as a build does first."""
    with writing(None) as con:
        store_settings(con, load_project(project), None, None)
