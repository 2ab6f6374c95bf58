title: CRAFT
document_type: full-text articles
licence: CC BY 3.0 (annotations)
citation: >-
  Bada M, Eckert M, Evans D, et al. Concept annotation in the CRAFT corpus. BMC Bioinformatics 13, 161 (2012).
caveat: The concept annotations without extension classes; MONDO without its genotype annotations.
downloads:
  - https://github.com/lhunter-lab/CRAFT/archive/refs/heads/master.zip
layouts:
  - files:
      all:
        - CHEBI/CHEBI/knowtator/*.xml
        - CL/CL/knowtator/*.xml
        - GO_BP/GO_BP/knowtator/*.xml
        - GO_CC/GO_CC/knowtator/*.xml
        - GO_MF/GO_MF/knowtator/*.xml
        - MONDO/MONDO_without_genotype_annotations/knowtator-2/*.xml
        - MOP/MOP/knowtator/*.xml
        - NCBITaxon/NCBITaxon/knowtator/*.xml
        - PR/PR/knowtator/*.xml
        - SO/SO/knowtator/*.xml
        - UBERON/UBERON/knowtator/*.xml
    texts: [articles/txt/*.txt]
    split_ids:
      train: articles/ids/craft-ids-train.txt
      dev: articles/ids/craft-ids-dev.txt
      test: articles/ids/craft-ids-test.txt
    id_map: articles/ids/craft-idmappings.txt
documents: 97
split_documents: {train: 60, dev: 7, test: 30}
annotations: 99623
split_annotations: {train: 60384, dev: 9710, test: 29529}
format: knowtator
id_type: pmid
id_map_columns: [alias, pmcid, pmid]
label_by_folder:
  CHEBI: chemical
  CL: cell_type
  GO_BP: Biological_process
  GO_CC: Cellular_component
  GO_MF: molecular_function
  MONDO: Disease
  MOP: molecular_process
  NCBITaxon: species
  PR: Gene
  SO: Sequence
  UBERON: anatomical_entity
