"""Turns the links between the site's pages into links within the PDF that joins them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    Destination,
    DictionaryObject,
    Fit,
    NameObject,
    TextStringObject,
)


@dataclass(frozen=True)
class Place:
    sheet: PageObject
    fit: Fit


def places_in(
    printed: PdfReader, address: str, sheets: list[PageObject]
) -> dict[str, Place]:
    """Where a page and its anchors are, by address. `sheets` are the book's copies."""
    places = {address: Place(sheets[0], Fit.xyz(top=sheets[0].mediabox.top))}
    for name, target in printed.named_destinations.items():
        number = printed.get_destination_page_number(target)
        assert number is not None
        fit = Fit.xyz(top=target.top)
        places[f"{address}#{name.removeprefix('/')}"] = Place(sheets[number], fit)
    return places


def _links_on(sheets: Iterable[PageObject]) -> list[Any]:
    return [link.get_object() for sheet in sheets for link in sheet.annotations or ()]


def spell_out_links(address: str, sheets: list[PageObject]) -> None:
    """A link within one page holds only its anchor's name, which the book does not know."""
    for link in _links_on(sheets):
        if "/Dest" in link:
            target = TextStringObject(
                f"{address}#{link.pop('/Dest').removeprefix('/')}"
            )
            link[NameObject("/A")] = DictionaryObject({NameObject("/URI"): target})


def link_within(book: PdfWriter, places: dict[str, Place]) -> None:
    for link in _links_on(book.pages):
        address = link.get("/A", {}).get("/URI", "")
        if address.startswith("file:"):
            place = places[address]
            assert place.sheet.indirect_reference
            target = Destination(address, place.sheet.indirect_reference, place.fit)
            del link["/A"]
            link[NameObject("/Dest")] = target.dest_array
