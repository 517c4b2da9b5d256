"""How heads are chosen, in words for an annotator. A pool follows its parser."""

from wsdlib.languages.juman_tags import COMMON_NOUN
from wsdlib.pointwise.parser import Parser

BOOK = (
    "Heads lie to the right. A word depends on the next, so a noun on its particle; "
    "a phrase's last word depends on the first content word of the phrase that it "
    "modifies. The last word is the root."
)
RIGHTWARD = (
    "Heads lie to the right, and the last word is the root. Choose them as in the "
    "treebank that the parser was trained on."
)
BOTH_SIDES = (
    "A head may lie on either side, and one word is the root. Choose them as in the "
    "treebank that the parser was trained on."
)


def convention_of(parser: Parser) -> str:
    if parser.both_sides:
        return BOTH_SIDES
    return BOOK if COMMON_NOUN in parser.tags else RIGHTWARD
