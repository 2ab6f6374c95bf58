# The terminologies that can be downloaded by name. Each file lists its addresses in the order tried.
mesh:
  page: https://www.nlm.nih.gov/databases/download/mesh.html
  # NLM moves a year's files from MESH_FILES to the year's own folder when the next year's appear.
  # The years up to 2010 share one folder.
  files:
    - - https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/desc{year}.gz
      - https://nlmpubs.nlm.nih.gov/projects/mesh/{year_folder}/xmlmesh/desc{year}.gz
    - - https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/supp{year}.gz
      - https://nlmpubs.nlm.nih.gov/projects/mesh/{year_folder}/xmlmesh/supp{year}.gz
mondo:
  files:
    - - https://purl.obolibrary.org/obo/mondo.obo
chebi:
  files:
    - - https://purl.obolibrary.org/obo/chebi.obo
cl:
  files:
    - - https://purl.obolibrary.org/obo/cl.obo
