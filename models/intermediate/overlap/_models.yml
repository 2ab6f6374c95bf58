models:
  - name: int_split_tokens
    description: One row per token of a split.

  - name: int_compared_bundles
    description: One row per bundle that is a side of a comparison.

  - name: int_overlap_items
    description: One row per compared bundle, scope, level and item of that level's set.
