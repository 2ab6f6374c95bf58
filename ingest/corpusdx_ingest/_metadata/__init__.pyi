from . import load as load, store as store
from .fetch import fetch_missing as fetch_missing
from .load import input_name as input_name
from .records import descriptor as descriptor
from .store import forget as forget
