"""Splitting and joining a pool's words: what is allowed, and which sentences change."""

from collections.abc import Sequence

from wsdlib.base.tree import Tree
from wsdlib.base.tree_checks import MAX_WORDS
from wsdlib.errors import InputError
from wsdlib.formats import cuts
from wsdlib.formats.merging import add_note
from wsdlib.formats.treebank import DEPS, Sentence
from wsdlib.japanese.default_parser import LabellingParser
from wsdlib.japanese.precedents import to_follow
from wsdlib.japanese.recutting import recut
from wsdlib.japanese.text_analyzer import TextAnalyzer
from wsdlib.pointwise.features.characters import MARGIN, Characters


def split_points(form: str) -> list[int]:
    """Each `at` that leaves two words, `form[:at]` and the rest. ｶﾞ is one character."""
    starts = (Characters([form]).offsets[MARGIN:-MARGIN] - MARGIN).tolist()
    return [at for at in starts if form[:at].strip() and not form[at].isspace()]


def gap_inside(sentence: Sentence, word: int, at: int) -> int:
    form = sentence.words[word - 1]
    if at not in (points := split_points(form)):
        where = f"only at {', '.join(map(str, points))}" if points else "nowhere"
        raise InputError(f"{form} can be split {where}, not at {at!r}")
    if len(sentence) == MAX_WORDS:
        raise InputError(f"a sentence may have at most {MAX_WORDS:,} words")
    return cuts.edges([*sentence.words[: word - 1], form[: int(at)]])[-1]


def gap_after(sentence: Sentence, word: int) -> int:
    gap = cuts.edges(sentence.words)[word]
    if word == len(sentence):
        raise InputError("the last word has no next word to be joined to")
    if gap in cuts.spaced_gaps(sentence):
        raise InputError(
            "white space always parts two words, so these cannot be joined"
        )
    return gap


def decide(
    sentence: Sentence, gap: int, analyzer: TextAnalyzer, model: LabellingParser
) -> Sentence:
    """The sentence with a boundary at this gap if it had none, and the other way about."""
    if reason := why_fixed(sentence, analyzer, model):
        raise InputError(reason)
    [new] = recut(
        [sentence], [set(cuts.edges(sentence.words)) ^ {gap}], analyzer, model
    )
    cuts.record_gap(new, gap)
    return new


def why_fixed(
    sentence: Sentence, analyzer: TextAnalyzer, model: LabellingParser
) -> str:
    """Why its words cannot be cut anew, or nothing."""
    if len(sentence.rows) > len(sentence) or any(r[DEPS] != "_" for r in sentence.rows):
        return (
            "this sentence has multiword tokens, empty nodes or enhanced arcs, so change "
            "its words in an editor"
        )
    commonest = analyzer.tagger.tag_set.most_common(1)
    if not any(tag in model.parser.tags for tag, _ in commonest):
        return (
            "new words need tags, and the analyzer's are not the parser's. Give "
            "`analyzer=` one that was trained on the same treebank."
        )
    return ""


def followers(
    sentences: Sequence[Sentence],
    trees: Sequence[Tree],
    analyzer: TextAnalyzer,
    model: LabellingParser,
) -> dict[int, Sentence]:
    """The sentences that the decided gaps of the others change, by their index."""
    if not (edges := to_follow(sentences, trees, analyzer)):
        return {}
    new = recut([sentences[i] for i in edges], list(edges.values()), analyzer, model)
    return {index: add_note(s, cuts.FOLLOWS) for index, s in zip(edges, new)}


def renumbered(word: int, before: Sentence, after: Sentence) -> int:
    """The number of the new word in which the old one ends."""
    return cuts.word_before(cuts.edges(before.words)[word], cuts.edges(after.words))
