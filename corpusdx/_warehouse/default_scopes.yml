# The default entity scopes and their labels, which match in any letter case. The scope `all` has every label.
disease:
  [Disease, Cancer, Pathological_formation, DiseaseOrPhenotypicFeature,
   SpecificDisease, DiseaseClass, Modifier, CompositeMention]
chemical: [Chemical, ChemicalEntity, Simple_chemical, Drug]
cell: [Cell, cell_line, cell_type, cell_hetero, cell_phenotype, cell_vague, CellLine, CellType]
anatomy:
  [Anatomical_system, Cellular_component, Developing_anatomical_structure, Immaterial_anatomical_entity,
   Multi-tissue_structure, Organ, Organism_subdivision, Organism_substance, Tissue, anatomical_entity, anatomy]
gene: [DNA, RNA, Gene, protein, Sequence, GeneOrGeneProduct, Gene_or_gene_product, GENERIF, STARGENE]
species: [species, OrganismTaxon, Organism]
process: [Biological_process, GO term, molecular_function, molecular_process]
