from . import drift as drift, project_edits as project_edits
from .drift import (
    require_built_settings as require_built_settings,
    warn_of_unread_inputs as warn_of_unread_inputs,
)
from .project_edits import (
    ProjectFile as ProjectFile,
    content_of as content_of,
    warn_of_edited_project as warn_of_edited_project,
)
