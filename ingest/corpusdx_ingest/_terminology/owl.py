"""The vocabulary that OWL's two syntaxes share."""

RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
BUILT_IN = {f"{OWL}Thing", f"{OWL}Nothing", f"{OBO_IN_OWL}ObsoleteClass"}
REDIRECT_TAGS = {
    f"{OBO_IN_OWL}hasAlternativeId": "alt_id",
    "http://purl.obolibrary.org/obo/IAO_0100001": "replaced_by",
}
