from .article_ids import (
    NORMALISERS as NORMALISERS,
    normalise_doi as normalise_doi,
    normalise_pmcid as normalise_pmcid,
    normalise_pmid as normalise_pmid,
    plain_digits as plain_digits,
)
from .id_lists import (
    PMID_COLUMNS as PMID_COLUMNS,
    names_pmids as names_pmids,
    read_articles as read_articles,
    read_concepts as read_concepts,
)
from .identifiers import (
    LOCAL as LOCAL,
    canonical_prefix as canonical_prefix,
    curie as curie,
    is_resource as is_resource,
    looks_like_identifier as looks_like_identifier,
    normalize_identifier as normalize_identifier,
    split_prefix as split_prefix,
)
from .in_text import (
    codes_in as codes_in,
    identifiers_in as identifiers_in,
    may_hold_identifier as may_hold_identifier,
)
from .link_fields import (
    has_remarks as has_remarks,
    link_field as link_field,
    separate_fields as separate_fields,
)
from .links import (
    NIL as NIL,
    Link as Link,
    is_snp as is_snp,
    is_variant as is_variant,
    join_identifiers as join_identifiers,
    parse_link as parse_link,
)
