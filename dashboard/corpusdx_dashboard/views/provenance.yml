title: Provenance
question: Where do these figures come from?
about: >-
  The paper convention gives figures that compare with the published ones: a repeated document counts twice,
  parts of composite mentions count, and NIL is an identifier. The strict convention counts none of these.

panels:
  corpora:
    title: Corpora
    about: What to cite, and what to know before reading a corpus's figures.
    extract: corpora
    columns:
      corpus:
      title: {title: Title, blank: ''}
      format: {title: Format, blank: ''}
      licence: {title: Licence, format: phrase, blank: not stated}
      citation: {title: Cite, format: words, blank: ''}
      caveat: {title: Caveat, format: words, blank: ''}

  bundles:
    title: Declared bundles
    about: Sets of splits that the project file names.
    extract: declared_bundles
    optional: true
    columns: {bundle: {title: Bundle}, members: {title: Splits, format: words}}

  terminologies:
    title: Terminologies
    about: Coverage, depth and obsolete identifiers hold for these releases.
    extract: terminologies
    columns:
      terminology:
      prefix: {title: Prefix}
      release:
      concepts: {definition: 'Its concepts, the obsolete ones included.'}
      obsolete_concepts: {title: Obsolete, format: count}
      branches: {title: Branches, format: count}
      anchor_source:
        title: Branches from
        names: {tree: the MeSH tree, project: the project's anchors, default: the default anchors, automatic: the root's children}

  inputs:
    title: Inputs
    about: Equal checksums mean equal files, whatever their names.
    extract: inputs
    columns:
      input_name:
      input_kind: {title: Kind}
      files: {title: Files, format: count, behind: input-files}
      bytes:
      sha256:
        definition: The file's SHA-256. For several files, that of their own checksums, sorted, one on each line.

  input-files:
    title: Files
    about: Each file that was read, without its folder.
    extract: input_files
    choose: [input_name]
    narrow: [input_kind]
    columns: {file, split: {title: Split, blank: ''}, format: {title: Format}, bytes, sha256}

  scopes:
    title: Entity scopes
    about: A scope filters annotations by their label, in any letter case. It never drops a document.
    extract: scopes
    columns:
      name: {title: Scope, format: name}
      labels: {format: words, blank: all, definition: The labels in the scope.}
      join_kinds: {title: Join kinds, blank: all}
      match_types: {title: Match types, blank: all}
