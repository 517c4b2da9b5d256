"""Asking for the senses of a table's rows in a terminal."""

import textwrap

from wsdlib.base.printing import printable
from wsdlib.cli.dialogue import Dialogue
from wsdlib.errors import InputError
from wsdlib.own_senses.pool import RowQuestion, SensePool

AROUND = 300  # characters shown to either side of the target
ANSWERS = """\
Say which sense the word in [[ ]] has. Skip a row only if no sense fits: skipping the
hard ones would flatter the score. A random row shows no guess, so as not to sway you.
  a name    That sense. A new name makes a new sense
  a number  The sense that is listed under it
  Enter     Accept the guess, which is marked with *"""


class SensesDialogue(Dialogue):
    pool: SensePool
    done = "There are no more rows to ask about."

    def text(self, question: RowQuestion, width: int) -> str:
        paragraphs = (
            self.pool.status(),
            f"{question.place}: {question.reason}",
            marked(question),
        )
        lines = [textwrap.fill(printable(text), width) for text in paragraphs]
        keys = {sense: f"{key}  " for key, sense in _numbered(question).items()}
        p = {sense: f"  {p:.0%}" for sense, p in question.candidates}
        for sense in question.senses:
            star = "*" if sense == _guess(question) else " "
            lines.append(
                printable(f" {star} {keys.get(sense, '')}{sense}{p.get(sense, '')}")
            )
        return "\n".join(lines)

    def prompt(self, question: RowQuestion) -> str:
        what = (
            "Sense's number or name" if _numbered(question) else "A name for its sense"
        )
        return what + ", Enter for *" * bool(question.candidates)

    def help(self) -> str:
        return ANSWERS

    def answer(self, question: RowQuestion, reply: str) -> str:
        sense, numbered = reply or _guess(question), _numbered(question)
        if not sense:
            raise InputError("this row has no guess to accept, so give its sense")
        if numbered and reply.isdecimal():
            if len(reply) > 9 or int(reply) not in numbered:
                raise InputError(
                    f"give a number from 1 to {len(numbered)}, or a new name"
                )
            sense = numbered[int(reply)]
        saved = self.pool.answer(question, sense)
        return saved if saved in question.senses else f"{saved}, a new sense"

    def summary(self) -> str:
        return f"{self.pool.file.name}: {self.pool.status()}"


def _guess(question: RowQuestion) -> str:
    return question.candidates[0][0] if question.candidates else ""


def _numbered(question: RowQuestion) -> dict[int, str]:
    """Where senses are named by numbers, a number must mean its own sense."""
    if any(sense.isdecimal() for sense in question.senses):
        return {}
    return dict(enumerate(question.senses, 1))


def marked(question: RowQuestion) -> str:
    text, (start, end) = question.text, question.span
    before = "…" * (start > AROUND) + text[max(start - AROUND, 0) : start]
    after = text[end : end + AROUND] + "…" * (len(text) > end + AROUND)
    return " ".join(f"{before}[[{text[start:end]}]]{after}".split())


def suggestion(question: RowQuestion) -> str:
    """Place, reason, candidates and text, with tabs between."""
    guesses = ", ".join(f"{sense} {p:.0%}" for sense, p in question.candidates)
    cells = question.place, question.reason, guesses, marked(question)
    return "\t".join(map(printable, cells)) + "\n"
