from . import branches as branches, formats as formats, store as store
from .catalogue import fetch as fetch
from .store import remove as remove
