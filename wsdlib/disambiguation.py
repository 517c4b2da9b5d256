"""`wsdlib.disambiguate`: from English text to a sense for each content word."""

from collections.abc import Iterator
from itertools import chain, count
from typing import TYPE_CHECKING

from wsdlib.all_words.methods import DEFAULT, ENCODER, check_one_source, chooser
from wsdlib.base.answer import Answer
from wsdlib.base.files import Name
from wsdlib.base.memory import seldom_collected
from wsdlib.base.progress import progress
from wsdlib.english import reader
from wsdlib.english.markup import Prose
from wsdlib.english.terms import TaggedWord
from wsdlib.english.tokens import plain
from wsdlib.errors import InputError
from wsdlib.formats import corpus_xml, tables, workbook
from wsdlib.formats import output as outputs
from wsdlib.formats.records import Record, Records, write_records
from wsdlib.formats.text import ENGLISH, decode, name_of, read_bytes, refuse_file_name

if TYPE_CHECKING:
    from wsdlib.own_senses import SenseModel
    from wsdlib.own_senses.glosses import Glosses


KINDS = ("text", "xml", "csv", "tsv")
YOUNG = 10 * reader.PASSAGE  # objects: a passage's tokens are gone before it is reached
A_NAME = Answer.none("taken for a name")


@seldom_collected(YOUNG)
def disambiguate(
    text: str,
    *,
    method: str | None = None,
    model: "SenseModel | Name | None" = None,
    kind: str | None = None,
) -> Records:
    """A record for each noun, verb, adjective and adverb of an English text.

    A text in the all-words XML format gives a record for each of its instances. With a
    `model` from `wsdlib.own_senses.train`, only the model's words get one, in its senses.
    `kind` is "text" or "xml", if the look of the text is not to decide.
    """
    if not isinstance(text, str):
        raise InputError(
            f"The text must be one string, not {type(text).__name__}. For a file, use "
            "disambiguation.disambiguate_file, and for rows, own_senses.label."
        )
    check_one_source(method, model)
    if not kind:
        refuse_file_name(text, "disambiguation.disambiguate_file")
    if (kind := _kind_of(text, kind)) in ("csv", "tsv"):
        raise InputError("This is a table: give its file to own_senses.label.")
    found = _records(text, method, model, kind, "the XML")
    return Records(progress(found, "Words", slow=True) if method == ENCODER else found)


@seldom_collected(YOUNG)
def disambiguate_file(
    file: Name,
    output: Name | None = None,
    *,
    method: str | None = None,
    model: "SenseModel | Name | None" = None,
    glosses: "Glosses | None" = None,
    target: str | None = None,
    text_column: str | None = None,
    sheet: str | None = None,
    kind: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> None:
    """`wsdlib disambiguate`: from a text, XML or a table, to a file or standard output."""
    check_one_source(method, model, glosses)
    outputs.refuse_to_replace(output, file, model, glosses)
    data, name = read_bytes(file), name_of(file)
    extension = outputs.extension(file)
    is_workbook = workbook.is_packed(data) or extension in workbook.EXTENSIONS
    for_table = bool(target or glosses or text_column or sheet)
    if is_workbook and kind not in ("text", "xml"):
        text, kind = None, _kind_of("", kind, table_wanted=True)
    else:
        text = decode(data, name, encoding, ENGLISH).text
        named = extension if extension in KINDS else None
        kind = _kind_of(text, kind or named, for_table)
    if kind in ("csv", "tsv"):
        from wsdlib.own_senses import label  # which brings in scipy

        form = outputs.choose_format(
            output, dict.fromkeys([kind, *tables.FORMATS]), format
        )
        needed = tables.text_heading(text_column)
        if text is None or sheet:
            rows = tables.load_table(data, name, needed, encoding, sheet)
        else:
            rows = tables.parse_table(text, name, needed)
        rows.check_saving(output, form)
        answers = label(
            rows, target, model=model, glosses=glosses, method=method, encoding=encoding
        )
        answers.source = None if outputs.is_standard(file) else file
        answers.save(output, form)
    elif for_table:
        raise InputError(
            "`target=`, `glosses=`, `text_column=` and `sheet=` are for a table."
        )
    else:
        found = _records(text or "", method, model, kind, name)
        shown = found if outputs.is_screen(output) else progress(found, "Words")
        write_records(shown, output, format, with_ids=kind == "xml")


def _kind_of(text: str, given: str | None, table_wanted: bool = False) -> str:
    if given not in (None, *KINDS):
        raise InputError(f"`kind=` is one of {', '.join(KINDS)}, not {given!r}.")
    if given or corpus_xml.looks_like_xml(text):
        return given or "xml"
    return "csv" if table_wanted or tables.looks_like_table(text) else "text"


def _records(
    text: str,
    method: str | None,
    model: "SenseModel | Name | None",
    kind: str,
    name: str,
) -> Iterator[Record]:
    """One at a time. Bad input is refused before the first."""
    if model is not None:
        from wsdlib.own_senses.model import as_model  # which brings in scipy

        if kind == "xml":
            raise InputError(
                "A model of your own senses reads text or a table, not XML."
            )
        return as_model(model, method).records(text)
    if method == ENCODER:
        from wsdlib.neural.head import default_head

        default_head().context.check_encoder()
    if kind == "xml":
        return corpus_records(corpus_xml.parse_corpus(text, name), method or DEFAULT)
    return text_records(text, method or DEFAULT)


def text_records(text: str, method: str = DEFAULT) -> Iterator[Record]:
    """The records of raw text, worked out a passage at a time."""
    choose, prose, numbers = chooser(method).choose_senses, Prose(text), count(1)
    for passage in reader.read(prose.text):
        for terms, answers, number in zip(passage, choose(passage, method), numbers):
            for term, answer in zip(terms, answers):
                if term.pos or term.tag == "NAME":
                    start, end = prose.span(term.start, term.end)
                    given, pos = (answer, term.pos) if term.pos else (A_NAME, "n")
                    word = text[start:end]
                    yield Record.of(
                        given, word, start, end, term.lemma, pos, "", number
                    )


def corpus_records(
    documents: list[corpus_xml.XmlText], method: str = DEFAULT
) -> Iterator[Record]:
    """The records of a corpus, whose own tokens, tags and lemmas are used as given."""
    choose, numbers = chooser(method).choose_senses, count(1)
    for passage in chain.from_iterable(map(reader.passages, documents)):
        words = [
            [
                TaggedWord(plain(e.text).replace(" ", "_"), e.lemma, e.pos)
                for e in sentence
            ]
            for sentence in passage
        ]
        for entries, answers, number in zip(passage, choose(words, method), numbers):
            for entry, answer in zip(entries, answers):
                if entry.id:
                    yield Record.of(answer, *entry, number)
