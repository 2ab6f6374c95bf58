from .compiled import compiled_project as compiled_project, marts as marts, own_models_hash as own_models_hash
from .dbt_runner import (
    invoke_on_spark as invoke_on_spark,
    on_duckdb as on_duckdb,
    start_scan_on_spark as start_scan_on_spark,
)
from .graph import (
    COUNT_GRAMS as COUNT_GRAMS,
    FAMILIES as FAMILIES,
    OWN as OWN,
    DataTest as DataTest,
    Graph as Graph,
    Model as Model,
    relation as relation,
)
