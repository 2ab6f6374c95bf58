models:
  - name: int_mention_strings
    description: One row per distinct mention of the warehouse, with its string.
  - name: int_scope_mentions
    description: One row per scope, split, label, mention, link and is_part, with the mention's string.
  - name: int_compared_mentions
    description: One row per compared bundle, scope, and split, label, mention and link in them.
  - name: int_known_strings
    description: One row per compared bundle, scope and string, with the string's commonest link.
  - name: int_known_concepts
    description: One row per compared bundle, scope, link and concept of that link.
  - name: int_tested_mentions
    description: >-
      One row per pair of bundles, scope, and split, label, mention and link of the right side, with the link
      that a lookup table made from the left side gives it.
  - name: int_novelty_strata
    description: One row per row of `int_tested_mentions`, with its stratum.
