from .api import agree as agree
from .text import describe_agree as describe_agree
