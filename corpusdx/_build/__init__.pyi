from .api import (
    build as build,
    build_marts as build_marts,
    build_project as build_project,
    check_engine as check_engine,
    is_up_to_date as is_up_to_date,
    store_settings as store_settings,
)
from .spark.scan import scan_on_spark as scan_on_spark
