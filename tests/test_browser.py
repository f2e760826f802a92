"""A learner's first visit, in the real JupyterLab."""

from tests.browser import expect, needs_browser
from tools.browser import running_lab

pytestmark = needs_browser


def answer(lab, code):
    """Type over the selected cell, then run it and the check below it."""
    editor = lab.page.locator(".jp-Cell.jp-mod-active .cm-content:visible")
    editor.fill(code)
    lab.command("notebook:run-cell-and-select-next")
    lab.command("notebook:run-cell")
    return lab.page.locator(".jp-Cell.jp-mod-active .fekit-card")


def test_read_explore_and_answer(tmp_path):
    with running_lab(tmp_path) as lab:
        page = lab.page
        assert lab.address.startswith(("http://localhost:", "http://127.0.0.1:"))
        assert page.request.get(f"{lab.address}api/contents").status == 403

        lab.open("notebooks/02_scaling.ipynb")
        lab.command("notebook:run-all-cells")
        lab.reveal("UnitExplorer()")
        explorer = page.locator(".fekit-explorer")
        expect(explorer).to_contain_text("Proline is 100% of the distance")
        picture = explorer.locator("img")
        before = picture.screenshot()
        explorer.get_by_role("slider").focus()
        for _ in range(4):
            page.keyboard.press("ArrowRight")
        expect(explorer).to_contain_text("Proline is 54% of the distance")
        assert picture.screenshot() != before
        lab.command("docmanager:save")

        lab.open("exercises/02_scaling.ipynb")
        lab.command("notebook:run-all-cells")
        lab.reveal('fekit.check("scaling.standardize"')
        expect(page.locator(".jp-Cell.jp-mod-active .fekit-card")).to_contain_text("Not attempted")
        lab.reveal("def standardize")
        card = answer(lab, "def standardize(train, test): return (test - test.mean()) / test.std()")
        expect(card).to_contain_text("the test set's own mean")
        lab.reveal("def standardize")
        card = answer(
            lab, "def standardize(train, test): return (test - train.mean()) / train.std()"
        )
        expect(card).to_contain_text("Passed")
    assert (tmp_path / ".fekit/progress/v1/scaling.standardize.passed").exists()
