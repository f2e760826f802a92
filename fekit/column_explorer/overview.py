"""The table of all the columns, in which the user picks one or changes its type."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets
import pandas as pd

from fekit.column_explorer.table import Table
from fekit.widgets import COLOURS

PAGE = 100
_CELLS = "display:grid;grid-template-columns:5em 7em 8em 1fr;gap:.8em;align-items:center"
_STYLE = """<style>
.fekit-overview .widget-html-content { line-height: 1.3; min-width: 0 }
.fekit-overview .widget-button { text-align: left; background: none; box-shadow: none;
    color: var(--jp-content-link-color, #1976d2) }
.fekit-overview > * { border-top: 1px solid #8883; flex-shrink: 0 }
.fekit-overview > :first-child { position: sticky; top: 0; z-index: 1; border: 0;
    background: var(--jp-layout-color0, white) }
.fekit-columns pre { max-height: 24.5em; overflow: auto; line-height: 1.3;
    border: 1px solid #8884; margin: .5em 0; padding: .5em }
</style>"""


class Overview:
    """`types` holds the drop-down lists of the page on show, by column."""

    def __init__(
        self, table: Table, pick: Callable[[str], None], set_type: Callable[[str, str], None]
    ) -> None:
        self.table, self._pick, self._set_type = table, pick, set_type
        self.types: dict[str, ipywidgets.Dropdown] = {}
        self._facts: dict[str, ipywidgets.HTML] = {}
        self._updating = False
        self._layouts = [
            ipywidgets.Layout(width=width, flex=flex, margin="1px 6px 1px 0", min_width="0")
            for width, flex in (("11em", "0 0 auto"), ("13em", "0 0 auto"), ("auto", "1 1 0"))
        ]
        self._line = ipywidgets.Layout(align_items="center")
        self._rows = ipywidgets.VBox(layout={"max_height": "27.5em", "overflow": "auto"})
        self._rows.add_class("fekit-overview")
        labels = list(table.places)
        starts = range(0, len(labels), PAGE)
        pages = [(f"{n + 1} to {min(n + PAGE, len(labels))}", labels[n : n + PAGE]) for n in starts]
        pager = ipywidgets.Dropdown(options=pages, description="Columns")
        pager.observe(lambda change: self._show(change["new"]), "value")
        problem = table.problem
        heading = (
            f"<b>{len(labels):,} column{'s' * (len(labels) > 1)} to predict "
            f"{escape(str(problem.target))}, in {len(problem.rows):,} rows.</b> "
        )
        title = ipywidgets.HTML(
            _plain(heading + "Click a column to try treatments on it.") + _STYLE
        )
        self.view = ipywidgets.VBox([title, *[pager] * (len(pages) > 1), self._rows])
        self.view.layout.margin = "0 0 1em"
        self._show(labels[:PAGE])

    def _show(self, labels: list[str]) -> None:
        self.types, self._facts = {}, {}
        titles = ["Missing", "Sentinels?", f"{self.table.problem.measure} alone", "Notes"]
        header = ["<b>&nbsp; Column</b>", "<b>Type</b>", _cells([f"<b>{t}</b>" for t in titles])]
        rows = [list(map(self._html, header, self._layouts))]
        for label in labels:
            name = ipywidgets.Button(description=label, tooltip=label, layout=self._layouts[0])
            name.on_click(lambda _, label=label: self._pick(label))
            self.types[label] = ipywidgets.Dropdown(layout=self._layouts[1])
            self._facts[label] = self._html("", self._layouts[2])
            self.refresh(label)
            self.types[label].observe(partial(self._on_type, label), "value")
            rows.append([name, self.types[label], self._facts[label]])
        self._rows.children = [ipywidgets.HBox(row, layout=self._line) for row in rows]

    @staticmethod
    def _html(value: str, layout: ipywidgets.Layout) -> ipywidgets.HTML:
        return ipywidgets.HTML(value, layout=layout)

    def _on_type(self, label: str, change: dict) -> None:
        if not self._updating:
            self._set_type(label, change["new"])

    def refresh(self, label: str) -> None:
        if label not in self.types:
            return
        row, choice = self.table.summary(label), self.types[label]
        self._updating = True
        try:
            choice.options = self.table.types_for(label)
            choice.value = row["type"]
        finally:
            self._updating = False
        missing = f"{row['missing']:,}" if row["missing"] else ""
        cells = [missing, escape(row["sentinels"]), _bar(row["score"]), escape(row["note"])]
        self._facts[label].value = _cells(cells)


def _plain(html: str, style: str = "") -> str:
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{html}</div>'


def _cells(cells: list[str]) -> str:
    return _plain("".join(f"<span>{cell}</span>" for cell in cells), _CELLS)


def _bar(score: float) -> str:
    if pd.isna(score):
        return ""
    share = f"{max(score, 0):.0%}"
    fill = f"linear-gradient(to right,{COLOURS[0]}66 {share},#8882 {share})"
    return f'<span style="display:block;padding:0 .3em;background:{fill}">{score:.2f}</span>'
