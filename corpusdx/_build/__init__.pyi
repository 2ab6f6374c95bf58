from .api import (
    build as build,
    build_marts as build_marts,
    build_project as build_project,
    is_up_to_date as is_up_to_date,
    store_settings as store_settings,
)
