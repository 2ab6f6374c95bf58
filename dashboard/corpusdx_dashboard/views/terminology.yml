title: Terminology
question: Which regions of a terminology does the corpus test?
about: Two corpora of diseases can test different diseases. Choose an entity scope to compare like with like.
alone:
  about: A corpus of diseases may test only some kinds of disease. Choose an entity scope to see one kind of entity.

panels:
  branches:
    title: Branch coverage
    about: >-
      First, where the corpus's annotations fall. Second, how much of each branch they reach. An untested
      branch stands at zero; a MeSH category that no corpus uses is not offered.
    extract: branches
    choose: [terminology, category]
    absent: &unused no identifier of this terminology is used in this scope.
    columns:
      bundle:
      branch:
      concepts: {behind: branch-concepts}
      terminology_concepts: {title: In the branch, format: count, definition: All concepts of the branch.}
      corpus_share:
      terminology_share:
      is_untested:
    chart: {kind: dots, y: branch, x: [corpus_share, terminology_share], series: bundle, marked: is_untested}
    mark: 'A ring, or “In train only”, marks a branch that the corpus''s training split has and its test split lacks.'

  used-branches:
    title: The branches in use
    about: Those of one corpus, over all categories.
    extract: branches
    where: {is_used: true}
    choose: [bundle, terminology]
    narrow: [is_untested]
    absent: &no_concepts no concept of a loaded terminology is used in this scope.
    columns: {branch, concepts: {behind: branch-concepts}, corpus_share, terminology_share, is_untested}

  coverage:
    title: What the branches rest on
    about: The shares of the corpus do not sum to 100% where uses are in no branch, or do not resolve.
    extract: terminology_summary
    absent: 'no identifier of a loaded terminology is used in this scope. To load another, run: corpusdx ingest terminology NAME'
    columns:
      bundle:
      terminology:
      uses:
      concepts:
      tested_branches: {title: Branches used, format: count, definition: Branches with at least one use., behind: used-branches}
      branches: {title: Branches in all, format: count}
      unplaced_share:
      outside_category_share:
        title: Of which in other categories
        format: percent
        definition: Uses of concepts that lie only outside the scope's MeSH category, as a share of all uses.
        missing: the scope is held to no MeSH category of this terminology.
        behind: outside-category
      unresolved_share: {behind: outdated-identifiers, picks: {is_unresolved: true}}
      mean_depth:
      terminology_mean_depth:
        title: Terminology's mean depth
        format: decimal
        definition: The mean depth of the terminology's own live concepts.
        missing: the terminology has no concept in the scope's MeSH category.

  outside-category:
    title: Outside the scope's MeSH category
    about: >-
      The branches above leave these uses out. MeSH files mental disorders under F03, for example, and not
      with the diseases under C.
    extract: outside_category
    optional: true
    choose: [terminology]
    narrow: [bundle]
    absent: no concept used in this scope lies outside its MeSH category.
    columns:
      bundle:
      branch:
      concepts:
      corpus_share:

  branch-concepts:
    title: A branch's commonest concepts
    about: A concept in several branches gives each a part of its uses.
    extract: branch_concepts
    choose: [bundle, terminology, branch]
    absent: *no_concepts
    columns:
      concept: {title: Concept, format: code}
      name:
      uses: {format: number, definition: The concept's uses times its weight in the branch.}

  depth:
    title: Depth
    about: >-
      Columns show how deep the corpus's concepts lie, and the line how deep the terminology's own do. Deeper
      concepts are more specific.
    extract: depths
    choose: [terminology]
    absent: *unused
    columns:
      bundle:
      depth: {title: Depth, format: count, definition: '1 for a root, else one more than that of the shallowest parent. Imported terms do not count.'}
      share: {title: Share of uses, definition: Of the uses that have a depth.}
      terminology_share:
        title: Share of the terminology
        definition: The share of the terminology's own live concepts that lies at this depth.
        missing: the terminology has no concept in the scope's MeSH category.
    chart: {kind: histograms, each: bundle, x: depth, y: share, reference: terminology_share}

  resolution:
    title: Obsolete identifiers
    about: How the uses of identifiers resolve in the loaded release. A linker can only give the current ones.
    extract: resolution
    choose: [terminology]
    absent: *unused
    columns:
      bundle:
      status:
      identifiers: {definition: Distinct identifiers with this status.}
      uses:
      share: {title: Share of uses}
    chart: {kind: bars, y: bundle, x: [share], split: status}

  outdated-identifiers:
    title: The identifiers that are not current
    about: The most used come first.
    extract: outdated_identifiers
    choose: [bundle, terminology]
    narrow: [is_unresolved]
    absent: no identifier of a loaded terminology is out of date in this scope.
    columns: {identifier, status, uses, concept: {title: Now, format: code, blank: ''}, name}

  mapped:
    title: All vocabularies on one map
    about: >-
      Corpora that link to different vocabularies, placed on one ontology through its cross-references. Shares
      are of all uses in scope, so choose the scope that the ontology describes.
    extract: mapped_branches
    optional: true
    choose: [terminology]
    absent: &unmapped no identifier in this scope maps to the ontology.
    columns:
      bundle:
      branch:
      corpus_share: {definition: 'The branch''s weight, as a share of all uses of identifiers in scope, mapped or not.'}
      terminology_share:
    chart: {kind: dots, y: branch, x: [corpus_share, terminology_share], series: bundle}

  mapped-shares:
    title: How much could be mapped
    about: The map above shows only this part of each corpus.
    extract: mapped_shares
    optional: true
    absent: *unmapped
    columns:
      bundle:
      terminology:
      total_uses: {title: Uses, format: count, definition: Uses of identifiers of any vocabulary in scope.}
      mapped_share: {title: Mapped, format: percent, definition: The share of them that leads to a live concept.}

  release-changes:
    title: What changed between releases
    about: Identifiers in use that differ between two loaded releases of one terminology.
    extract: release_changes
    optional: true
    choose: [bundle]
    absent: none of its identifiers in this scope changed.
    columns:
      identifier:
      change: {title: Change}
      uses:
      old_terminology: {title: From}
      old_name: {title: Name then, format: phrase, blank: ''}
      new_terminology: {title: To}
      new_name: {title: Name now, format: phrase, blank: ''}
