"""The parts of a widget's picture, which needs no kernel, script or style sheet."""

from collections.abc import Iterable

from wsdlib.show.markup import Html, as_html, stack
from wsdlib.show.palette import BLUE, GREY, tint

_BORDER = f"border:1px solid {GREY};border-radius:6px"


def card(progress: str, *parts: object) -> Html:
    return _styled("div", f"{_BORDER};padding:4px 12px", stack(small(progress), *parts))


def strong(text: str) -> Html:
    return _styled("span", "font-weight:bold", text)


def small(text: str) -> Html:
    return _styled("span", "font-size:0.85em", text)


def keys(names: Iterable[str]) -> Html:
    style = f"{_BORDER};display:inline-block;padding:2px 8px;margin:2px 0"
    boxes = [_styled("span", style, name) for name in names]
    return Html(" ".join(b.markup for b in boxes), " | ".join(b.text for b in boxes))


def marked(before: str, target: str, after: str) -> Html:
    shaded = _styled("b", f"background-color:{tint(BLUE, 0.6)};padding:1px 3px", target)
    markup = as_html(before).markup + shaded.markup + as_html(after).markup
    return Html(markup, f"{before}[{target}]{after}")


def _styled(tag: str, style: str, content: object) -> Html:
    inner = as_html(content)
    return Html(f'<{tag} style="{style}">{inner.markup}</{tag}>', inner.text)
