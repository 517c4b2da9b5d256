"""Figures in the book's style. Start one with `plot`, and finish it with `figure`."""

import io
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from wsdlib.evaluation import Estimate
from wsdlib.show.markup import Html
from wsdlib.show.palette import BLUE, COLOURS, GREY

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTH = 6.8  # inches
PIXELS_PER_INCH = 100  # on the page; the image has twice as many, for sharp screens


@dataclass(frozen=True, repr=False)
class Picture:
    png: bytes
    alt: str
    width: int

    def _repr_png_(self) -> tuple[bytes, dict[str, object]]:
        return self.png, {"width": self.width, "alt": self.alt}

    def __repr__(self) -> str:
        return self.alt

    def as_html(self) -> Html:
        source = f"data:image/png;base64,{b64encode(self.png).decode()}"
        size = f'width="{self.width}" style="max-width:100%"'
        return Html(f'<img src="{source}" alt="{escape(self.alt)}" {size}>', self.alt)


@cache
def _use_style() -> None:
    import matplotlib  # slow to import, and tables do not need it
    import matplotlib_fontja  # noqa: F401 (registers the Japanese font)
    from cycler import cycler

    matplotlib.rcParams.update(
        {
            "font.family": ["DejaVu Sans", "IPAexGothic"],
            "font.size": 10,
            "axes.prop_cycle": cycler(color=COLOURS),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlesize": 10.5,
            "axes.axisbelow": True,
            "grid.color": "#E4E4E4",
            "legend.frameon": False,
            "lines.linewidth": 2,
            "lines.markersize": 5,
        }
    )


def plot(
    xlabel: str = "",
    ylabel: str = "",
    *,
    height: float = 3.2,
    width: float = WIDTH,
    panels: int = 1,
    **options: Any,
) -> Any:
    """Labelled axes, or a row of `panels` of them. `options` go to `subplots`."""
    _use_style()
    from matplotlib.figure import Figure

    canvas = Figure(figsize=(width, height), layout="constrained")
    axes = canvas.subplots(1, panels, squeeze=False, **options)[0]
    axes[0].set_ylabel(ylabel)
    if panels == 1:
        axes[0].set_xlabel(xlabel)
        return axes[0]
    if xlabel:
        canvas.supxlabel(xlabel, fontsize="medium")
    return axes


def figure(axes: Any, alt: str) -> Picture:
    """The finished figure. `alt` says what it shows, for readers who cannot see it."""
    from PIL import Image

    canvas = np.ravel(axes)[0].figure
    drawn, packed = io.BytesIO(), io.BytesIO()
    canvas.savefig(drawn, dpi=2 * PIXELS_PER_INCH, facecolor="white", format="tiff")
    # A palette makes the file a third of the size, and notebooks store their pictures.
    # Median cut keeps flat areas exact: other methods merge pale bands of two colours.
    image = Image.open(drawn).convert("RGB")
    image.quantize(method=Image.Quantize.MEDIANCUT, kmeans=2000).save(packed, "png")
    return Picture(
        packed.getvalue(), alt, round(canvas.get_figwidth() * PIXELS_PER_INCH)
    )


def bars(
    axes: "Axes",
    values: Mapping[Any, float],
    colour: str | Sequence[str] = BLUE,
    digits: int = 1,
) -> None:
    """Horizontal bars from the top down, each with its value at its end."""
    drawn = axes.barh(
        range(len(values)), list(values.values()), color=colour, height=0.7
    )
    labels = [f"{value:z,.{digits}f}".replace("-", "−") for value in values.values()]
    axes.bar_label(drawn, labels, padding=3, fontsize=9)
    axes.set_yticks(range(len(values)), [str(name) for name in values])
    axes.set_ylim(len(values) - 0.4, -0.6)
    axes.margins(x=0.15)


def intervals(
    axes: "Axes", rows: Mapping[str, Mapping[str, Estimate]], baseline: str = ""
) -> None:
    """Estimates as {row: {series: estimate}}, in percent. The series `baseline` is grey."""
    series = list(dict.fromkeys(name for row in rows.values() for name in row))
    colours = iter(COLOURS)
    for k, (name, marker) in enumerate(zip(series, "osD^vP*")):
        shift = 0.6 * (k - (len(series) - 1) / 2) / len(series)
        present = {
            y + shift: row[name] for y, row in enumerate(rows.values()) if name in row
        }
        value, low, high = 100 * np.array(list(present.values())).T
        colour = GREY if name == baseline else next(colours)
        errors = np.abs([value - low, high - value])
        axes.errorbar(
            value, list(present), xerr=errors, fmt=marker, color=colour, label=name
        )
    axes.set_yticks(range(len(rows)), list(rows))
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.grid(axis="x")
    if len(series) > 1:
        axes.figure.legend(
            loc="outside upper center", ncols=min(len(series), 4), columnspacing=1
        )


def heatmap(
    axes: "Axes",
    values: np.ndarray,
    rows: Iterable[object],
    columns: Iterable[object],
    labels: np.ndarray | None = None,
    digits: int = 0,
    top: float | None = None,
) -> None:
    """Cells shaded by value, from 0 to `top`, and labelled with it or with `labels`."""
    from matplotlib.colors import LinearSegmentedColormap

    top = float(np.nanmax(values)) if top is None else top
    shades = LinearSegmentedColormap.from_list("blues", ["white", BLUE])
    axes.imshow(values, cmap=shades, vmin=0, vmax=top, aspect="auto")
    for (y, x), label in np.ndenumerate(values if labels is None else labels):
        if not np.isnan(values[y, x]):
            text = label if isinstance(label, str) else f"{label:,.{digits}f}"
            ink = "white" if values[y, x] > 0.85 * top else "black"
            axes.text(x, y, text, ha="center", va="center", color=ink, fontsize=9)
    axes.set_xticks(range(values.shape[1]), [str(name) for name in columns])
    axes.set_yticks(range(values.shape[0]), [str(name) for name in rows])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
