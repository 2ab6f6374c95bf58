name: corpusdx
profile: corpusdx
require-dbt-version: ">=1.11.0"

model-paths: [models]
macro-paths: [sql/macros]
test-paths: [sql/tests]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

vars:
  schema_version: 2

on-run-start: "{{ mark_stale() }}"
on-run-end: "{{ mark_fresh(results) }}"

# A model's first tag is its family. Only marts are in schema main, and only they are public.
models:
  corpusdx:
    +materialized: table
    staging:
      +materialized: ephemeral
      +schema: staging
      core:
        +tags: [core]
        stg_annotations: {+materialized: view}
        stg_article_records: {+materialized: view}
        stg_documents: {+materialized: view}
        # DuckDB would hold a large CTE in memory if a model read it twice. Spark would write out a view.
        stg_document_texts: &view_on_duckdb
          +materialized: "{{ 'view' if target.type == 'duckdb' else 'ephemeral' }}"
        # Most models read it, and dbt parses the whole SQL of each model into which it puts a CTE.
        stg_convention: *view_on_duckdb
      metadata: {+tags: [metadata]}
      terminology: {+tags: [terminology]}
      systems: {+tags: [systems]}
    intermediate:
      +schema: intermediate
      core: {+tags: [core], int_annotations: *view_on_duckdb}
      scale: {+tags: [scale]}
      overlap: {+tags: [overlap]}
      metadata: {+tags: [metadata]}
      terminology: {+tags: [terminology]}
      leakage: {+tags: [leakage]}
      novelty: {+tags: [novelty]}
      audit: {+tags: [audit]}
      systems: {+tags: [systems]}
    marts:
      core: {+tags: [core]}
      scale: {+tags: [scale]}
      ambiguity: {+tags: [scale]}
      overlap: {+tags: [overlap]}
      metadata: {+tags: [metadata]}
      terminology: {+tags: [terminology]}
      leakage: {+tags: [leakage]}
      novelty: {+tags: [novelty]}
      audit: {+tags: [audit]}
      systems: {+tags: [systems]}
