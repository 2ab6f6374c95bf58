from .api import build as build
from .api import build_project as build_project
from .api import has_settings_of as has_settings_of
from .api import is_up_to_date as is_up_to_date
from .api import store_settings as store_settings
from .warm_cache import head_start as head_start
