models:
  - name: int_document_identities
    description: >-
      One row per document: its article and its identity, as far as its ids prove them. `doubtful_pmid` is a
      bare number that may as well be a count; `is_restart` marks ids that start again in each split.
  - name: int_text_sketches
    description: >-
      One row per stored document: keys of its text and of its wording (its sequence of words), MinHash band
      keys, and a bitmap of its shingles.
  - name: int_similar_wordings
    description: One row per pair of near-duplicate wordings, in both orders, with the exact similarity.
  - name: int_document_groups
    description: >-
      One row per document that shares anything with another, with its shingles and its group for each
      reason; NULL where it stands alone.
  - name: int_group_members
    description: >-
      One row per document, reason and group whose members it matches for that reason. It is a member of all
      of these but the groups of similar wordings.
