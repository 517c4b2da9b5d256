"""Turns the links between the site's pages into links within the PDF that joins them."""

from dataclasses import dataclass
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import Destination, Fit, NameObject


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


def link_within(book: PdfWriter, places: dict[str, Place]) -> None:
    links: list[Any] = [
        link.get_object() for sheet in book.pages for link in sheet.annotations or ()
    ]
    for link in links:
        address = link.get("/A", {}).get("/URI", "")
        if address.startswith("file:"):
            place = places[address]
            assert place.sheet.indirect_reference
            target = Destination(address, place.sheet.indirect_reference, place.fit)
            del link["/A"]
            link[NameObject("/Dest")] = target.dest_array
