"""Control to painted frame in JupyterLab: each explorer against `interact` with a new figure.

    python -m benchmarks.explorers [NAME_PART ...]

Both sides draw the same picture from the same prepared data, and every timed value is a first
visit, so the frame cache never helps. The clock runs in the browser, from the key press or
selection to the animation frame after the new image has been decoded.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import nbformat

from fekit.widgets import Explorer, Slider, TextBox, Toggle
from tools.browser import Lab, running_lab
from tools.explorers import all_explorers

MOVES = 5

BASELINE = """
import ipywidgets, matplotlib.pyplot as plt
from fekit.widgets.painter import house_style

def redraw(**settings):
    with house_style():
        explorer.draw(plt.figure(figsize=explorer.size, layout="constrained"))
        line = explorer.update(**settings)
        plt.show()
    print(line)

explorer = type(explorer)()
controls = {name: c.widget(explorer.settings) for name, c in explorer.controls.items()}
ipywidgets.interact(redraw, **controls);
"""

# Resolves to the milliseconds from one step of the control until a different picture is painted.
STEP = """
async (area, {slider, key}) => {
    const source = () => area.querySelector('img')?.src;
    const before = source();
    const started = performance.now();
    if (slider) {
        const handle = area.querySelector('[role=slider]');
        handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    } else {
        const list = area.querySelector('select');
        list.selectedIndex = (list.selectedIndex + 1) % list.length;
        list.dispatchEvent(new Event('change', {bubbles: true}));
    }
    while (!source() || source() === before) {
        if (performance.now() - started > 4000) return null;  // this step kept the picture
        await new Promise(next => setTimeout(next, 1));
    }
    await area.querySelector('img').decode();
    await new Promise(requestAnimationFrame);
    return performance.now() - started;
}
"""


def plan(explorer: type[Explorer]) -> tuple[dict[str, object], int]:
    """Move the first slider towards its far end, or else step through the first list."""
    controls = [c for c in explorer.controls.values() if not isinstance(c, TextBox | Toggle)]
    control = next((c for c in controls if isinstance(c, Slider)), controls[0])
    if not isinstance(control, Slider):
        return {"slider": False}, min(MOVES, len(control.values) - 1)
    left = 0 if control.start is None else control.values.index(control.start)
    right = len(control.values) - 1 - left
    key = "ArrowRight" if right >= left else "ArrowLeft"
    return {"slider": True, "key": key}, min(MOVES, max(left, right))


def median_delay(lab: Lab, code: str, explorer: type[Explorer]) -> float:
    lab.page.evaluate(
        """code => window.jupyterapp.shell.currentWidget.content.widgets[0]
            .model.sharedModel.setSource(code)""",
        code,
    )
    lab.command("notebook:run-cell")
    area = lab.page.locator(".jp-Cell-outputArea").first
    area.locator("img").wait_for()
    step, moves = plan(explorer)
    delays = []
    for _ in range(moves):
        lab.page.wait_for_timeout(300)
        delays.append(area.evaluate(STEP, step))
    return statistics.median(filter(None, delays))


def main() -> None:
    wanted = sys.argv[1:] or [""]
    explorers = {n: e for n, e in all_explorers().items() if any(part in n for part in wanted)}
    ratios = []
    print(f"{'explorer':45}{'fekit ms':>9}{'interact ms':>13}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, Path(folder, "bench.ipynb"))
        with running_lab(Path(folder)) as lab:
            lab.open("bench.ipynb")
            for name, explorer in explorers.items():
                code = (
                    f"import {explorer.__module__}\nexplorer = fekit.explorers.{name}()\nexplorer"
                )
                ours = median_delay(lab, code, explorer)
                theirs = median_delay(lab, BASELINE, explorer)
                ratios.append(theirs / ours)
                print(f"{name:45}{ours:9.0f}{theirs:13.0f}{ratios[-1]:7.1f}", flush=True)
    print(f"median ratio {statistics.median(ratios):.1f} (target: at least 3)")


if __name__ == "__main__":
    main()
