from .check import (
    COUNTS as COUNTS,
    OVERLAP_FIGURES as OVERLAP_FIGURES,
    CheckSection as CheckSection,
    Limit as Limit,
)
from .corpora import CorpusEntry as CorpusEntry
from .leakage import LeakageSection as LeakageSection
from .loading import load_project as load_project
from .location import project_path as project_path
from .metadata import MetadataSection as MetadataSection, Topic as Topic
from .model import Project as Project, Scope as Scope
from .starter import init as init
from .systems import SystemEntry as SystemEntry
from .terminologies import TerminologyEntry as TerminologyEntry
from .yaml_file import describe_error as describe_error
