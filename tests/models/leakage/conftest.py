from pathlib import Path

import pytest

import corpusdx
from support import pubtator, quick_build

MARTS = (
    "annotation_novelty", "corpora", "documents", "duplicate_edges", "exclusion_list", "findings",
    "leakage_matrix", "lookup_baseline", "novelty", "refined_test_set",
    "shared_documents", "document_identities",
)  # fmt: skip


@pytest.fixture
def build():
    """Load {corpus: {split: documents, or the text of a file}} into the default warehouse, and build it."""

    def load(corpora, *marts, project=None, suffix="pubtator", **options):
        for corpus, splits in corpora.items():
            Path(corpus).mkdir()
            for split, documents in splits.items():
                text = documents if isinstance(documents, str) else pubtator(documents)
                Path(corpus, f"{split}.{suffix}").write_text(text, encoding="utf-8")
            corpusdx.ingest_corpus(corpus, [corpus])
        if project:
            Path("corpusdx.yml").write_text(project)
        quick_build(Path("warehouse.duckdb"), *MARTS, *marts, project=project and "corpusdx.yml", **options)

    return load
