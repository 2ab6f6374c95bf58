from . import limits as limits, workers as workers
from .document import Annotation as Annotation, Document as Document, Passage as Passage
from .errors import CorpusdxError as CorpusdxError, InputError as InputError, nearest as nearest
from .findings import Finding as Finding, Severity as Severity
from .notices import log as log, progress as progress
from .wording import counted as counted, storable as storable
from .words import UNSPACED as UNSPACED, is_inside_word as is_inside_word, pieces as pieces
from .workers import cores as cores
