"""The tests of the assignments. nbgrader gives points to a cell that raises nothing."""

import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stderr
from copy import deepcopy
from typing import Any

from wsdlib.show import model_answers
from wsdlib.show.exercises import WrongAnswer, _plain, _shown, expect

Test = Callable[[], object]
Function = Callable[..., Any]


def graded(name: str = "") -> Callable[[Test], None]:
    """Run the test below at once. Unlike an exercise's check, it fails on a blank.

    A test of one function gives its name. Where there are model answers, they then stand
    in for the other functions, so that one mistake is not paid for again and again.
    """

    def run(test: Test) -> None:
        others = model_answers.all_but(name) if name else {}
        try:
            with model_answers.standing_in(others, test.__globals__):
                fault = _fault_in(test)
            # A student's functions may rely on each other in ways that ours do not offer.
            if fault and others and not _fault_in(test):
                fault = ""
        except KeyboardInterrupt:
            fault = "Stopped before it had finished. Is there an endless loop?"
        if fault:
            raise WrongAnswer(fault)
        sys.stdout.write("Passed.\n")  # print may send its newline as a second output

    return run


def _fault_in(test: Test) -> str:
    try:
        with redirect_stderr(sys.stdout):  # nbgrader takes a mere warning for a failure
            test()
    except NotImplementedError:
        return "This needs a function that is not written yet."
    except WrongAnswer as error:
        return str(error)
    except Exception as error:
        return _crash_report(error, test)
    return ""


def _crash_report(error: Exception, test: Test) -> str:
    """With none of the test's own lines, since it may be a hidden one."""
    report = traceback.TracebackException.from_exception(error)
    ours = __file__, test.__code__.co_filename
    frames = [frame for frame in report.stack if frame.filename not in ours]
    places = [f"In {frame.name}: {frame.line}\n" for frame in frames if frame.line]
    return "".join([*places[-4:], *report.format_exception_only()])


def call(function: Function, *arguments: object) -> Any:
    """What the function returns, given copies of the arguments. It may not change them."""
    copies = deepcopy(arguments)
    try:
        result = function(*copies)
    except Exception as error:
        error.add_note(f"Tried:    {_described(function, arguments)}")
        raise
    if _plain(copies) != _plain(arguments):
        raise WrongAnswer(
            f"Tried:    {_described(function, arguments)}\n"
            "It changed one of its arguments. Work on a copy."
        )
    return result


def expect_call(
    function: Function, arguments: Sequence[object], wanted: object, hint: str
) -> None:
    """`function(*arguments)` must equal `wanted`, to within a millionth."""
    expect(_described(function, arguments), call(function, *arguments), wanted, hint)


def expect_model(
    function: Function, name: str, cases: Iterable[Sequence[object]], hint: str
) -> None:
    """On each list of arguments, the function must agree with the model answer `name`."""
    model = model_answers.load()[name]
    for arguments in cases:
        expect_call(function, arguments, model(*arguments), hint)


def _described(function: Function, arguments: Sequence[object]) -> str:
    shown = (getattr(each, "__name__", None) or _shown(each) for each in arguments)
    return f"{function.__name__}({', '.join(shown)})"
