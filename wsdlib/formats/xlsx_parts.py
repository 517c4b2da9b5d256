"""The XML inside an .xlsx file, for what calamine does not tell: formats and formulas."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree

from wsdlib.errors import InputError

MAX_UNPACKED = 500_000_000  # bytes
BOOK = "xl/workbook.xml"
PREFIX = rb"(?:\w+:)?"  # some programs write <x:row> for <row>
Parts = dict[str, bytes]
Spot = tuple[int, int]  # a cell's row and column, from 0
_CELL = rb"<" + PREFIX + rb"c (?=[^>]*?\br=\"([A-Z]+)(\d+)\")"
_FORMULA = (
    _CELL + rb"([^>]*+)(?<!/)>\s*<" + PREFIX + rb"f\b[^>]*+(?:(?<=/)>|>[^<]*+<[^>]*+>)"
    rb"\s*(?:<" + PREFIX + rb"(?:v|is)\b[^>]*+(?<!/)>([^<]*+))?"
)
# A file gives these only by number. Those left out depend on the reader's country.
_BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
    12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
    18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss",
    37: "#,##0 ;(#,##0)", 38: "#,##0 ;[Red](#,##0)", 39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;[Red](#,##0.00)", 45: "mm:ss", 46: "[h]:mm:ss",
}  # fmt: skip


def unpack(data: bytes, name: str) -> Parts:
    """The files in a zip, which must be whole and of a bearable size."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = {part.filename: part.file_size for part in archive.infolist()}
            if sum(sizes.values()) <= MAX_UNPACKED:
                return {p: archive.open(p).read(size) for p, size in sizes.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError(f"{name}: this workbook is damaged or cut short") from None
    raise InputError(
        f"{name}: it unpacks to {sum(sizes.values()) // 10**6:,} MB, and the limit is "
        f"{MAX_UNPACKED // 10**6} MB"
    )


def related(parts: Parts, part: str) -> dict[str, str]:
    """The parts to which one refers, by their ids."""
    folder, file = posixpath.split(part)
    links = ElementTree.fromstring(parts.get(f"{folder}/_rels/{file}.rels", b"<none/>"))
    return {
        link.attrib["Id"]: posixpath.normpath(
            posixpath.join("/", folder, link.attrib["Target"])
        ).lstrip("/")
        for link in links
    }


def sheet_part(parts: Parts, sheet: str) -> str:
    sheets = ElementTree.fromstring(parts[BOOK]).iterfind("{*}sheets/{*}sheet")
    found = {each.get("name"): each.attrib for each in sheets}[sheet]
    ids = {key.rpartition("}")[2]: value for key, value in found.items()}
    return related(parts, BOOK)[ids["id"]]


def number_formats(parts: Parts, part: str) -> Iterator[tuple[Spot, str]]:
    """The cells that are shown in a way of their own, such as 0% or 00000."""
    styles = ElementTree.fromstring(parts.get("xl/styles.xml", b"<none/>"))
    codes = _BUILT_IN | {
        int(each.attrib["numFmtId"]): each.attrib["formatCode"]
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    formats = {
        b"%d" % n: code
        for n, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (code := codes.get(int(style.get("numFmtId", 0)), "General")) != "General"
    }
    prefix = prefix_of(parts[part])
    cells = rb'<%bc(?=[^>]*? s="(%b)")[^>]*? r="([A-Z]+)(\d+)"' % (
        prefix,
        b"|".join(formats),
    )
    for style, letters, row in re.findall(cells, parts[part]) if formats else ():
        yield spot(letters, row), formats[style]


def uncalculated(parts: Parts, part: str) -> list[Spot]:
    """Formulas with no stored value. Some programs store 0 for each, and ask for more."""
    if not has_formulas(parts[part]):
        return []
    formulas = re.findall(_FORMULA, parts[part])
    zeros = b'fullCalcOnLoad="1"' in parts[BOOK] and {f[3] for f in formulas} == {b"0"}
    return [
        spot(letters, row)
        for letters, row, attributes, value in formulas
        if zeros or not value and not re.search(rb't="(str|inlineStr)"', attributes)
    ]


def prefix_of(sheet: bytes) -> bytes:
    found = re.search(rb"<(%b)sheetData\b" % PREFIX, sheet)
    return found[1] if found else b""


def has_formulas(xml: bytes) -> bool:
    return b"</f>" in xml or b":f>" in xml


def spot(letters: bytes, row: bytes) -> Spot:
    column = 0
    for letter in letters:
        column = 26 * column + letter - ord("A") + 1
    return int(row) - 1, column - 1


def address(row: int, column: int) -> str:
    """As a spreadsheet names a cell: B3 for (2, 1)."""
    from xlsxwriter.utility import xl_rowcol_to_cell

    return str(xl_rowcol_to_cell(row, column))
