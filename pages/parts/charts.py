"""The Plotly charts. Colours are Okabe and Ito's, readable on light and dark, and never the only cue."""

import html
import math
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from qgen_core.difficulty.insights import Stretch, is_above, trend
from qgen_core.difficulty.rating import NumberedRating, Rating
from qgen_core.records import LEVELS, Gap, Level, Transcript, level_band, level_number
from qgen_core.wording import clock

_BLUE, _ORANGE, _GREY = "#56b4e9", "#e69f00", "#8a8f98"
_STRIPES = {"shape": "/", "fillmode": "overlay"}
_DASHED = {"color": _GREY, "dash": "dash", "width": 1.5}
_LEVEL_AXIS = {"tickvals": list(range(1, 7)), "ticktext": LEVELS, "range": [0.5, 6.5]}
# In pixels.
_POINT_SIZE, _LEVEL_HEIGHT, _NARROWEST_TIMELINE = 24, 34, 600
_MOST_FULL_POINTS = 20

RatedGaps = Sequence[NumberedRating]


def show(figure: go.Figure, alt: str, on_gap: Callable[[str], None] | None = None) -> None:
    """`on_gap` is given the id of a gap whose point was clicked."""
    figure.update_layout(margin={"l": 0, "r": 0, "t": 30, "b": 0}, dragmode=False, font_size=14)
    figure.update_layout(legend={"orientation": "h", "y": 1, "yanchor": "bottom"}, hovermode="closest")
    figure.update_xaxes(fixedrange=True, tickfont_size=14).update_yaxes(fixedrange=True, tickfont_size=14)
    options: dict[str, Any] = {"alt": alt, "config": {"displayModeBar": False}}
    if not on_gap:
        st.plotly_chart(figure, **options)
        return
    event = st.plotly_chart(figure, on_select="rerun", selection_mode="points", **options)
    for point in event["selection"]["points"]:
        if "customdata" in point:
            on_gap(point["customdata"][0])


def load_ahead() -> None:
    """Plotly takes a browser a second to load. An unseen chart has it do so during some other wait."""
    st.container(key="unseen-chart").plotly_chart(go.Figure(go.Scatter()))


def words_by_level(shares: dict[Level, float], class_level: Level) -> go.Figure:
    figure = go.Figure(layout={"height": 190, "barmode": "overlay", "xaxis": {"categoryarray": LEVELS}})
    for above, name in ((False, "At or below your class"), (True, "Above your class")):
        bands = [band for band in LEVELS if is_above(level_number(band), class_level) == above]
        figure.add_bar(
            name=name,
            x=bands,
            y=[shares[band] for band in bands],
            marker={"color": _ORANGE if above else _BLUE, "pattern": _STRIPES if above else None},
            texttemplate="%{y:.0%}",
            textposition="outside",
            cliponaxis=False,
            hoverinfo="skip",
        )
    return figure.update_yaxes(visible=False, range=[0, max(shares.values()) * 1.2])


def timeline(
    transcript: Transcript,
    levels: tuple[float, ...],
    stretches: list[Stretch],
    gaps: RatedGaps,
    class_level: Level,
) -> go.Figure:
    sentences = transcript.sentences
    timed = sentences[0].start is not None
    places = [
        (sentence.start or 0) if timed else number for number, sentence in enumerate(sentences, start=1)
    ]
    figure = go.Figure(layout={"height": 300, "yaxis": _LEVEL_AXIS})
    figure.add_scatter(
        name="Level of the text",
        x=places,
        y=trend(levels),
        mode="lines",
        line={"color": _GREY, "width": 3},
        hovertext=[
            _label(f"{level_band(level)}: {each.text}") for each, level in zip(sentences, levels, strict=True)
        ],
        hoverinfo="text",
    )
    heights = [rating.level for *_, rating in gaps]
    wanted = [places[transcript.positions[gap.sentence_id]] for _, gap, _ in gaps]
    size = _POINT_SIZE * min(math.sqrt(_MOST_FULL_POINTS / max(len(gaps), 1)), 1)
    width = max(places[-1] - places[0], 1) * size / _NARROWEST_TIMELINE
    _add_gaps(
        figure, gaps, class_level, _side_by_side(wanted, heights, width, size / _LEVEL_HEIGHT), heights, size
    )
    shade = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "fillcolor": _ORANGE, "opacity": 0.15}
    for stretch in stretches:
        end = places[min(stretch.last + 1, len(places) - 1)]
        figure.add_shape(x0=places[stretch.first], x1=end, line_width=0, layer="below", **shade)
    figure.add_hline(
        level_number(class_level), name="Your class", showlegend=True, layer="below", line=_DASHED
    )
    if not timed:
        return figure.update_xaxes(title="Sentence")
    step = next((step for step in (10, 30, 60, 120, 300, 600) if (places[-1] - places[0]) / step < 10), 3600)
    ticks = list(range(math.ceil(places[0] / step) * step, int(places[-1]) + 1, step))
    return figure.update_xaxes(tickvals=ticks, ticktext=[clock(tick) for tick in ticks])


def spread(gaps: RatedGaps, class_level: Level) -> go.Figure:
    """One point for each gap, stacked in its band like bricks."""
    sizes = Counter(rating.band for *_, rating in gaps)
    filled: Counter[Level] = Counter()
    across, up = [], []
    for *_, rating in gaps:
        row, column = divmod(filled[rating.band], 3)
        filled[rating.band] += 1
        across.append(level_number(rating.band) + (column - (min(sizes[rating.band], 3) - 1) / 2) * 0.27)
        up.append(row)
    middle, rows = level_number(class_level), max(*up, 2) + 1
    shown = [max(middle - 1, 1), min(middle + 1, len(LEVELS)), *map(level_number, filled)]
    figure = go.Figure(layout={"height": 110 + 28 * rows, "showlegend": False})
    figure.update_xaxes(_LEVEL_AXIS, range=[min(shown) - 0.55, max(shown) + 0.55])
    figure.update_yaxes(visible=False, range=[-0.7, rows + 0.7])
    _add_gaps(figure, gaps, class_level, across, up)
    label = {"text": "Your class", "textposition": "top center"}
    return figure.add_vrect(middle - 0.5, middle + 0.5, label=label, layer="below", line=_DASHED)


def share_kept(titles: list[str], shares: list[float]) -> go.Figure:
    numbers = list(range(1, len(shares) + 1))
    points = go.Scatter(
        x=numbers,
        y=shares,
        mode="lines+markers",
        marker={"color": _BLUE, "size": 11},
        cliponaxis=False,
        hovertext=[_label(title) for title in titles],
        hoverinfo="text+y",
    )
    figure = go.Figure(points, layout={"height": 260}).update_yaxes(range=[0, 1.02], tickformat=".0%")
    return figure.update_xaxes(
        title="Your quizzes, oldest first", tickvals=numbers[:: len(numbers) // 20 + 1]
    )


def _side_by_side(
    wanted: Sequence[float], heights: Sequence[float], width: float, height: float
) -> list[float]:
    """Each point's place, moved along until it covers no earlier one."""
    placed: list[float] = []
    for x, y in zip(wanted, heights, strict=True):
        for other_x, other_y in sorted(zip(placed, heights, strict=False)):
            if abs(y - other_y) < height and abs(x - other_x) < width:
                x = other_x + width
        placed.append(x)
    return placed


def _add_gaps(
    figure: go.Figure,
    gaps: RatedGaps,
    class_level: Level,
    x: list[float],
    y: Sequence[float],
    size: float = _POINT_SIZE,
) -> None:
    for above, name in ((False, "Gap at or below your class"), (True, "Gap above your class")):
        chosen = [at for at, (*_, rating) in enumerate(gaps) if is_above(rating.level, class_level) == above]
        figure.add_scatter(
            name=name,
            x=[x[at] for at in chosen],
            y=[y[at] for at in chosen],
            mode="markers+text",
            marker={
                "size": size,
                "color": _ORANGE if above else _BLUE,
                "symbol": "square" if above else "circle",
            },
            text=[str(gaps[at].number) for at in chosen],
            textfont={"color": "black", "size": size * 0.55},
            customdata=[[gaps[at].gap.id] for at in chosen],
            hovertext=[_gap_label(gaps[at].gap, gaps[at].rating) for at in chosen],
            hoverinfo="text",
        )


def _gap_label(gap: Gap, rating: Rating) -> str:
    return f"<b>{_label(gap.answer)}</b> ({rating.band})<br>{_label(', '.join(rating.reasons))}"


def _label(text: str) -> str:
    """Plotly reads HTML tags in labels."""
    return "<br>".join(html.escape(line, quote=False) for line in textwrap.wrap(text, 60))
