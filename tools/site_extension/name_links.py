"""Links from the library's names, in a page's code and prose, to their API entries."""

import re

from bs4 import BeautifulSoup, NavigableString, Tag

from tools.site_extension.api_page import Entry, entries
from tools.site_extension.names import Mention, PageNames

# A listing among the outputs is the library's own source, and has other imports.
CODE = ":is(.highlight-ipython3, .highlight-python):not(.cell_output *) pre"
PROSE = "code.literal:not(a *, h1 *, h2 *, h3 *, .cell_output *)"


def add(body: BeautifulSoup, api_address: str) -> None:
    def link_to(entry: Entry) -> Tag:
        summary = " ".join(entry.description.partition("\n\n")[0].split())
        address = f"{api_address}#{entry.name.path}"
        attributes = {"class": "api-link", "href": address, "title": summary}
        return body.new_tag("a", attrs=attributes)

    names = PageNames()
    for block in body.select(CODE):
        for mention in names.in_code(block.get_text()):
            if entry := entries().get(mention.name.key):
                link = _isolate(block, mention).wrap(link_to(entry))
                # Tab passes over the code as before, and dragging still selects it.
                link.attrs |= {"tabindex": "-1", "draggable": "false"}
    for code in body.select(PROSE):
        if entry := entry_in_prose(code.get_text(), names):
            code.wrap(link_to(entry))


def entry_in_prose(text: str, names: PageNames) -> Entry | None:
    """What the page imports by that name, or else the one entry whose path ends so."""
    if name := names.in_prose(text):
        return entries().get(name.key)
    ending = re.sub(r"\(.*\)$", "", text)
    is_plain_word = re.fullmatch(
        r"[a-z]+|[A-Z]+", ending
    )  # as likely a column or an option
    if is_plain_word or ending.partition(".")[0] in names.own_words:
        return None
    found = [e for e in entries().values() if e.name.path.endswith(f".{ending}")]
    return found[0] if len(found) == 1 else None


def _isolate(block: Tag, mention: Mention) -> NavigableString:
    """Make the mention a string of its own. The highlighter never cuts a name in two."""
    start, end = mention.start, mention.end
    for string in block.find_all(string=True):
        if start < len(string):
            word = NavigableString(string[start:end])
            string.replace_with(string[:start], word, string[end:])
            return word
        start, end = start - len(string), end - len(string)
    raise ValueError(f"{mention} lies outside its code")
