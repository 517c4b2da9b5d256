"""The whole book as one PDF: each page of the site is printed, and the prints joined."""

import io
from dataclasses import dataclass
from html import escape
from pathlib import Path

from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter

from tools.browser import chromium, visit
from tools.classroom.pdf_links import Place, link_within, places_in, spell_out_links
from tools.pages import contents
from wsdlib.base.files import replacing

HERE = Path(__file__).parent
LEFT_OUT = {"docs/api.md"}  # for looking names up from code, which takes a screen
SCALE = 0.8
WIDTH = int((210 - 2 * 20) / 25.4 * 96 / SCALE)  # of A4's text, in the page's pixels
FOOTER = (
    '<div style="font-size:9px;width:100%;text-align:center">'
    '<span class="pageNumber"></span></div>'
)
# A link to a page that is not printed would point into this computer's files.
UNLINK = """(printed) => {
    for (const link of document.querySelectorAll("a[href]"))
        if (link.protocol === "file:" && !printed.includes(link.href.split("#")[0]))
            link.removeAttribute("href");
}"""


@dataclass(frozen=True)
class Chapter:
    address: str
    title: str
    sections: list[tuple[str, str]]  # each one's title and anchor
    start: int


def print_page(page: Page, numbered: bool = False) -> PdfReader:
    printed = page.pdf(
        format="A4",
        margin={"top": "18mm", "bottom": "20mm", "left": "20mm", "right": "20mm"},
        scale=SCALE,
        print_background=True,
        display_header_footer=numbered,
        header_template="<span></span>",
        footer_template=FOOTER,
    )
    return PdfReader(io.BytesIO(printed))


def print_chapters(
    page: Page, addresses: list[str], book: PdfWriter
) -> tuple[list[Chapter], dict[str, Place]]:
    chapters = []
    places: dict[str, Place] = {}
    for address in addresses:
        visit(page, address)
        page.add_style_tag(path=HERE / "paper.css")
        headings = page.evaluate((HERE / "paper.js").read_text(encoding="utf-8"))
        page.evaluate(UNLINK, addresses)
        chapters.append(Chapter(address, start=len(book.pages), **headings))
        printed = print_page(page)
        sheets = [book.add_page(sheet) for sheet in printed.pages]
        places |= places_in(printed, address, sheets)
        spell_out_links(address, sheets)
    return chapters, places


def number_sheets(page: Page, book: PdfWriter) -> None:
    """Chromium numbers each print from 1, so print the numbers apart and overlay them."""
    page.set_content('<div style="break-after:page">&nbsp;</div>' * len(book.pages))
    for sheet, number in zip(book.pages, print_page(page, numbered=True).pages):
        sheet.merge_page(number, over=False)
        sheet.compress_content_streams()


def front_matter(chapters: list[Chapter]) -> str:
    rows = "".join(
        f'<tr><td><a href="{escape(chapter.address)}">{escape(chapter.title)}</a>'
        f'<td style="text-align:right">{chapter.start + 1}'
        for chapter in chapters
    )
    return (
        "<style>a { color: inherit; text-decoration: none }</style>"
        '<body style="font:18px/1.5 sans-serif">'
        '<h1 style="font-size:56px;margin-top:35%">Senses and Arcs</h1>'
        "<p>Word sense disambiguation, and parsing from partial annotation</p>"
        f'<h2 style="break-before:page">Contents</h2><table width="100%">{rows}</table>'
    )


def add_front(book: PdfWriter, front: PdfReader) -> None:
    for index, sheet in enumerate(front.pages):
        book.insert_page(sheet, index)
    book.set_page_label(0, len(front.pages) - 1, style="/r")  # type: ignore[arg-type]
    book.set_page_label(len(front.pages), len(book.pages) - 1, style="/D")  # type: ignore[arg-type]


def add_outline(
    book: PdfWriter, chapters: list[Chapter], places: dict[str, Place]
) -> None:
    for chapter in chapters:
        first = places[chapter.address].sheet
        parent = book.add_outline_item(
            title=chapter.title, page_number=first, is_open=False
        )
        for title, anchor in chapter.sections:
            place = places[f"{chapter.address}#{anchor}"]
            book.add_outline_item(
                title=title, page_number=place.sheet, parent=parent, fit=place.fit
            )


def write(root: Path, site: Path, path: Path) -> Path:
    names = [name for name in contents(root) if name not in LEFT_OUT]
    files = [(site / name).with_suffix(".html") for name in names]
    book = PdfWriter()
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": 1000})
        page.emulate_media(media="print")
        addresses = [file.resolve().as_uri() for file in files]
        chapters, places = print_chapters(page, addresses, book)
        page = browser.new_page()
        number_sheets(page, book)
        page.set_content(front_matter(chapters))
        add_front(book, print_page(page))
    link_within(book, places)
    add_outline(book, chapters, places)
    book.add_metadata({"/Title": "Senses and Arcs"})
    with replacing(path) as draft:
        book.write(draft)
    return path
