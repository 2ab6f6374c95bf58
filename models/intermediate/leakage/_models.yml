models:
  - name: int_document_identities
    description: >-
      One row per document: its article and its identity, as far as its ids prove them. `doubtful_pmid` is a
      bare number that may as well be a count; `is_restart` marks ids that start again in each split.
  - name: int_text_sketches
    description: >-
      One row per stored document: keys of its text and of its wording (its sequence of words), MinHash band
      keys, and a bitmap of its shingles.
  - name: int_repeated_bands
    description: One row per corpus and band key that several of its wordings have.
  - name: int_buckets
    description: >-
      One row per wording and band key that another wording has too. Dozens of wordings that share several
      keys, as texts from one template do, are a crowd, whose pairs are never stored.
  - name: int_paired_wordings
    description: >-
      One row per pair of near-duplicate wordings that are not of one crowd, in both orders, with the exact
      similarity.
  - name: int_crowd_members
    description: >-
      One row per wording of a crowd, with the shingles that it shares: the common ones as bits of masks, the
      others in a list. A bit stands for as many shingles as its mask's weight says.
  - name: int_listed_overlaps
    description: One row per ordered pair of wordings of a crowd that share shingles outside the masks.
  - name: int_closest_wordings
    description: One row per wording and near-duplicate of it that may be its strongest match in a split.
  - name: int_similar_wordings
    description: One row per pair of near-duplicate wordings, in both orders, with the exact similarity.
  - name: int_wording_edges
    description: >-
      One row per corpus and edge between near-duplicate wordings, in both orders: enough of the pairs to
      connect what all of them connect.
  - name: int_document_groups
    description: >-
      One row per document that shares anything with another, with its shingles and its group for each
      reason; NULL where it stands alone.
  - name: int_group_members
    description: >-
      One row per document, reason and group whose members it matches for that reason. It is a member of all
      of these but the groups of its closest wordings.
