-- One row per document and part that it plays, such as gold or train.
create temp table document_sides (side varchar, document_key bigint);

-- One row per annotation in the scope, with its normalised string.
create temp view scoped_annotations as
select annotations.*, strings.mention_string
from annotations
inner join intermediate.int_scope_senses as senses
    on annotations.label = senses.label and annotations.link is not distinct from senses.link
inner join intermediate.int_mention_strings as strings on annotations.mention = strings.mention
where senses.scope = getvariable('scope');

-- One row per use of a concept by a link. NIL is no concept.
create temp view link_concepts as
select link, identifier from intermediate.int_link_identifiers
where not is_nil;

-- One row per split to which figures of concepts apply.
create temp view linked_splits as
select distinct corpus, split from intermediate.int_bundle_scopes
where scope = getvariable('scope') and split_has_concepts;

create temp view linked_sides as
select distinct document_sides.side
from document_sides
inner join documents using (document_key)
inner join linked_splits using (corpus, split);
