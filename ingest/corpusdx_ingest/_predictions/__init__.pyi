from .gold_texts import GoldTexts as GoldTexts
from .grounding import Grounding as Grounding
from .named_documents import named_documents as named_documents
from .staging import Predicted as Predicted, stage_predictions as stage_predictions
