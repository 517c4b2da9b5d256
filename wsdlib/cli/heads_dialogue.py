"""Asking for heads in a terminal."""

import textwrap

from wsdlib.annotating import Pool, Question
from wsdlib.base.printing import printable
from wsdlib.cli.dialogue import Dialogue
from wsdlib.errors import InputError
from wsdlib.show.parses import question_text

ANSWERS = """\
  a number  That word is the head, listed or not. 0 makes the word in [[ ]] the root
  Enter     Accept the guess, which is the first in the list"""


class HeadsDialogue(Dialogue):
    pool: Pool
    done = "There are no more words to ask about."

    def text(self, question: Question, width: int) -> str:
        asked = question.sentence, question.word, question.candidates
        return f"{self.pool.status()}\n{question_text(*asked, width)}"

    def prompt(self, question: Question) -> str:
        guess = "".join(f", Enter for {head}" for head, _ in question.candidates[:1])
        return f"Head's number{guess}"

    def help(self) -> str:
        return f"{textwrap.fill(self.pool.convention, 80)}\n{ANSWERS}"

    def answer(self, question: Question, reply: str) -> str:
        if not reply and question.candidates:
            reply = str(question.candidates[0][0])
        if not reply.isdecimal() or len(reply) > 9:
            raise InputError("type a word's number, or ? for help")
        self.pool.answer(question, reply)
        return question.arc(int(reply))

    def summary(self) -> str:
        return f"Annotated heads in {self.pool.file.name}: {self.pool.annotated:,}."


def suggestion(question: Question) -> str:
    """Place, word, candidates and sentence, with tabs between."""
    sentence, word = question.sentence, question.word
    names = ["(root)", *sentence.words]
    heads = " ".join(f"{h}:{names[h]} {p:.0%}" for h, p in question.candidates)
    cells = sentence.place(word), f"{word}:{names[word]}", heads, sentence.text
    return "\t".join(map(printable, cells)) + "\n"
