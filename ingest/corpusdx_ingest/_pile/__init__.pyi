from .files import PileFile as PileFile, find_pile as find_pile
from .results import NAMED_IN_A_FILE as NAMED_IN_A_FILE, Match as Match, Scanned as Scanned
from .source import PileSource as PileSource
from .texts import NO_TEXT as NO_TEXT, Broken as Broken, Text as Text, texts as texts
