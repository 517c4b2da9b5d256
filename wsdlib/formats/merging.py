"""Saving sentences over a pool, with everything that a person put there kept.

Heads and labels are a person's unless they are marked as guesses. The rest of a sentence
(words, tags, readings, comments) is the analyzer's only while its checksum holds, and
no gap of it has been decided.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from wsdlib.errors import InputError
from wsdlib.formats.cuts import FOLLOWS, add_comment, characters, decided_gaps
from wsdlib.formats.treebank import (
    AUTO_LABEL,
    CHECKSUM,
    DEPREL,
    GUESS,
    HEAD,
    Row,
    Sentence,
    given_head,
    given_label,
    mark,
    record_answer,
    record_label,
    seal,
    set_mark,
    tree_fault,
)

_ID = re.compile(r"# sent_id = \d+")
# A sentence's characters, and how often they have come before.
Occurrence = tuple[str, int]


def keep_handwork(
    old: Iterable[Sentence], new: Iterable[Sentence], revised: Collection[int] = ()
) -> Iterator[Sentence]:
    """The new sentences, with the work that was done on the old. Or a refusal.

    Those at the places `revised` were read from the old, so their changes are meant.
    """
    worked_on, followers = {}, {}
    for key, sentence in _keyed(old):
        if has_handwork(sentence) or not _is_sealed(sentence):
            worked_on[key] = sentence
        elif FOLLOWS in sentence.comments:
            followers[key] = sentence
    joined: set[str] = set()  # the lines of those new sentences that have several
    for place, (key, sentence) in enumerate(_keyed(new)):
        if worked_on and len(lines := sentence.original.strip().splitlines()) > 1:
            joined.update("".join(line.split()) for line in lines)
        earlier = worked_on.pop(key, None)
        if key in followers and _is_sealed(sentence) and not has_handwork(sentence):
            earlier = followers[key]
        if earlier is None or place in revised or earlier == sentence:
            yield sentence
        else:
            yield _merge(earlier, sentence)
    if divided := [s for (text, _), s in worked_on.items() if text in joined]:
        raise InputError(
            f"its sentence at line {divided[0].line} would be joined to another, and may "
            "have been corrected. To keep lines apart, give `kind=` as lines"
        )
    if lost := list(filter(has_handwork, worked_on.values())):
        raise InputError(
            f"the new text lacks {len(lost):,} of its annotated sentences, such as "
            f"the one at line {lost[0].line}"
        )


def has_handwork(sentence: Sentence) -> bool:
    edited = _is_sealed(sentence) and not _is_as_analysed(sentence)
    return edited or _has_answers(sentence)


def _is_sealed(sentence: Sentence) -> bool:
    """Without a checksum, any difference from the new sentence may be a correction."""
    return any(comment.startswith(CHECKSUM) for comment in sentence.comments)


def _keyed(sentences: Iterable[Sentence]) -> Iterator[tuple[Occurrence, Sentence]]:
    seen: Counter[str] = Counter()
    for sentence in sentences:
        text = characters(sentence.words)
        seen[text] += 1
        yield (text, seen[text]), sentence


def is_unchecked(sentence: Sentence) -> bool:
    """Whether its words and tags are the analyzer's guesses, but at any decided gaps."""
    return seal(without_arcs(sentence)).comments == sentence.comments


def add_note(sentence: Sentence, comment: str) -> Sentence:
    """Add a comment to a sentence that is unchecked, and is to stay so."""
    add_comment(sentence, comment)
    sentence.comments = seal(without_arcs(sentence)).comments
    return sentence


def _has_answers(sentence: Sentence) -> bool:
    return any(given_head(r) is not None or given_label(r) for r in sentence.word_rows)


def _is_as_analysed(sentence: Sentence) -> bool:
    return is_unchecked(sentence) and not decided_gaps(sentence)


def without_arcs(sentence: Sentence) -> Sentence:
    bare = sentence.copy()
    for row in bare.rows:
        row[HEAD] = row[DEPREL] = "_"
        set_mark(row, GUESS, None)
        set_mark(row, AUTO_LABEL, None)
    return bare


def _merge(old: Sentence, new: Sentence) -> Sentence:
    analysis = _choose_analysis(old, new)
    sources = [old, new] if old.words == new.words else [old]
    # New guesses were made in ignorance of the old answers, and may not fit them.
    for guessed in reversed(sources):
        merged = _with_arcs(analysis, guessed, sources)
        if not tree_fault(list(merged.heads)):
            return merged
    if tree_fault(list(merged.tree.heads)):
        raise InputError(f"the new heads make no tree with those at line {old.line}")
    return merged


def _choose_analysis(old: Sentence, new: Sentence) -> Sentence:
    """The new words, tags and comments, unless the old ones are needed or a person's."""
    same_words, bare = old.words == new.words, without_arcs(new)
    alike = seal(without_arcs(old)) == seal(bare.copy())
    if same_words and (alike or _is_as_analysed(old)):
        return bare
    if _is_as_analysed(new) and (same_words or not _has_answers(new)):
        return _put_in_place(without_arcs(old), new)
    raise InputError(
        f"its sentence at line {old.line} has other words, tags or comments"
    )


def _put_in_place(kept: Sentence, new: Sentence) -> Sentence:
    """The text may have grown, which changes a sentence's number and the space around."""
    was_unchecked = is_unchecked(kept)
    number = next(filter(_ID.fullmatch, new.comments), None)
    kept.comments = [_ID.fullmatch(c) and number or c for c in kept.comments]
    rows = [[row for row, _ in sentence.tokens()] for sentence in (kept, new)]
    for end, name in (0, "SpacesBefore"), (-1, "SpaceAfter"), (-1, "SpacesAfter"):
        set_mark(rows[0][end], name, mark(rows[1][end], name))
    return seal(kept) if was_unchecked else kept


def _with_arcs(bare: Sentence, guessed: Sentence, sources: list[Sentence]) -> Sentence:
    """The answers of all the sources, and for the other words the guesses of one."""
    merged = bare.copy()
    columns = zip(merged.word_rows, guessed.word_rows, *(s.word_rows for s in sources))
    for word, (row, guess, *rows) in enumerate(columns, 1):
        heads = {given_head(r) for r in rows} - {None}
        labels = {given_label(r) for r in rows} - {""}
        if len(heads) > 1 or len(labels) > 1:
            place = sources[0].place(word)
            raise InputError(f"the new annotation differs from that of {place}")
        answered = [r for r in rows if given_head(r) is not None or given_label(r)]
        copy_arc(answered[0] if answered else guess, row)
        for head in heads - {given_head(row)}:
            record_answer(row, head or 0)
        for label in labels - {given_label(row)}:
            record_label(row, label)
    return merged


def copy_arc(source: Row, row: Row) -> None:
    row[HEAD], row[DEPREL] = source[HEAD], source[DEPREL]
    for name in GUESS, AUTO_LABEL:
        set_mark(row, name, mark(source, name))
