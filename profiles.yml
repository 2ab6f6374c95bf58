corpusdx:
  target: duckdb
  outputs:
    duckdb: &duckdb
      type: duckdb
      # Attached under a fixed name, so that a file called raw.duckdb or main.duckdb is no trouble.
      path: ":memory:"
      database: warehouse
      attach:
        - path: "{{ env_var('CORPUSDX_WAREHOUSE', 'warehouse.duckdb') }}"
          type: duckdb
          alias: warehouse
      config_options:
        memory_limit: "{{ env_var('CORPUSDX_MEMORY', '1GB') }}"
        temp_directory: "{{ env_var('CORPUSDX_WAREHOUSE', 'warehouse.duckdb') }}.tmp"
        preserve_insertion_order: false
      threads: 1
    # For a warehouse whose shards are on S3: dbt build --target s3
    s3:
      <<: *duckdb
      filesystems:
        - {fs: s3, use_listings_cache: false}
