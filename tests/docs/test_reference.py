"""What is generated is current, and what is public is documented."""

import inspect
import re
import shutil

import click
import pytest

import corpusdx
import reference_pages
from corpusdx._base.locations import ROOT
from corpusdx._cli._running import commands
from corpusdx._models import marts
from corpusdx._project.loading import Project

EXAMPLE = ROOT / "warehouse.duckdb.example"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("examples/**/*.md"))]
CONTEXTS = list(reference_pages.walk(commands()))[1:]


@pytest.mark.parametrize("name", reference_pages.PAGES)
def test_generated_pages_are_current(name):
    page = reference_pages.path(name).read_text(encoding="utf-8")
    assert page == reference_pages.page(name), "run `make generated`"


@pytest.mark.parametrize("context", CONTEXTS, ids=lambda context: context.command_path)
def test_each_command_has_help_and_a_function(context):
    command = context.command
    assert command.help
    assert [
        option.name for option in command.params if isinstance(option, click.Option) and not option.help
    ] == []
    name = "_".join(context.command_path.split()[1:]).replace("list", "list_inputs")
    if not isinstance(command, click.Group) or command.invoke_without_command:
        assert inspect.getdoc(getattr(corpusdx, name))


def test_each_tables_section_names_all_its_columns():
    sections = dict(re.findall(r"(?ms)^### (\w+)$(.*?)(?=^#|\Z)", reference_pages.page("tables")))
    assert [
        (m.name, c.name) for m in marts().values() for c in m.columns if f"`{c.name}`" not in sections[m.name]
    ] == []


def test_each_column_and_key_is_described():
    assert [(m.name, c.name) for m in marts().values() for c in m.columns if not c.description] == []
    assert [mart.name for mart in marts().values() if not mart.description.startswith("One row")] == []
    schema = Project.model_json_schema()
    sections = [schema, *schema["$defs"].values()]
    assert [k for s in sections for k, v in s.get("properties", {}).items() if "description" not in v] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if f"({page})" not in readme] == []


def test_the_example_warehouse_is_small_and_in_the_format_of_duckdb_1_2():
    assert EXAMPLE.stat().st_size < 4_000_000
    sql = (
        "select tags['storage_version'] as version from duckdb_databases() where database_name = 'warehouse'"
    )
    assert corpusdx.query(sql, warehouse=shutil.copy(EXAMPLE, ".")) == [{"version": "v1.2.0+"}]


def test_the_example_warehouse_is_current(sample_warehouse):
    example = shutil.copy(EXAMPLE, ".")

    def placeless(text):
        # The example's files are named relative to the checkout, and metadata by a hash of its full path.
        return re.sub(r"^metadata [0-9a-f]{8}$", "metadata", text.replace(f"{ROOT}/", ""))

    def rows(sql, warehouse):
        found = [
            {name: placeless(value) if isinstance(value, str) else value for name, value in row.items()}
            for row in corpusdx.query(sql, warehouse=warehouse)
        ]
        return sorted(found, key=lambda row: [repr(v) for v in row.values() if not isinstance(v, float)])

    columns = "select table_schema, table_name, column_name, data_type from information_schema.columns"
    for sql in (columns, *(f"from {table} order by all" for table in marts())):
        expected = [pytest.approx(row) for row in rows(sql, sample_warehouse)]
        assert rows(sql, example) == expected, f"{sql}: run `make generated`"
