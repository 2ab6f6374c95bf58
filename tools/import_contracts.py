"""An import-linter contract: code outside a package imports only what its `__init__` exports."""

from importlib.resources import files

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


def _package(module: str) -> str:
    """`corpusdx._build` for `corpusdx._build.spark.driver`."""
    return ".".join(module.split(".")[:2])


def _is_exported(module: str) -> bool:
    """Whether the package's `__init__.pyi` exports this whole module."""
    package, _, name = module.rpartition(".")
    stub = files(package) / "__init__.pyi"
    return stub.is_file() and f" {name} as {name}" in stub.read_text()


class ThroughInit(Contract):
    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        imports = [
            f"{importer} -> {module}"
            for module in sorted(graph.modules)
            for importer in sorted(graph.find_modules_that_directly_import(module))
            if _package(module) not in (module, _package(importer)) and not _is_exported(module)
        ]
        return ContractCheck(kept=not imports, metadata={"imports": imports})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for line in check.metadata["imports"]:
            output.print_error(line)
