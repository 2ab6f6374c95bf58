from .marts import (
    ADDED_BY as ADDED_BY,
    Freshness as Freshness,
    families_without_input as families_without_input,
    require_fresh as require_fresh,
    tell_of_no_input as tell_of_no_input,
)
from .project import (
    require_built_settings as require_built_settings,
    warn_of_unread_inputs as warn_of_unread_inputs,
)
from .project_file import warn_of_edited_project as warn_of_edited_project
