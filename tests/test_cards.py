"""What a card shows, and that what it tells a learner to run works in a real kernel."""

import re

import pandas as pd
import pytest
from jupyter_client.manager import start_new_kernel

import fekit
from fekit.errors import FekitError

ID = "scaling.standardize"


def z_scores(train, test):
    return (test - train.mean()) / train.std()


def test_a_wrong_table_is_shown_beside_its_input_with_the_differing_cells_marked():
    def one_cell_off(train, test):
        result = z_scores(train, test)
        result.iloc[2, 1] = 99
        return result

    verdict, example = fekit.check(ID, one_cell_off), fekit.example(ID, case=1)
    kinds, names, *rows = verdict.table
    assert kinds[-2:] == ["expected", "got"] and names[-2:] == ["metres", "metres"]
    (marked,) = [row for row in rows if "≠" in row[-1]]
    label = example.inputs["test"].index[2]
    assert marked[0] == str(label) and marked[-1] == "≠ 99"
    assert float(marked[-2]) == pytest.approx(example.result.loc[label, "metres"])
    assert float(marked[names.index("metres")]) == example.inputs["test"].loc[label, "metres"]
    assert "≠ 99</td>" in verdict._repr_html_() and "≠ 99" in verdict.message


def test_true_and_false_are_shown_as_such():
    verdict = fekit.check("outliers.fences", lambda train, test, k: test > train.mean() + k)
    assert re.search("expected (True|False), got (True|False)", verdict.evidence)
    assert {row[-2] for row in verdict.table[2:]} <= {"True", "False"}


def test_a_card_has_the_number_and_title_of_its_notebook():
    assert "2. Z-scores for new rows" in repr(fekit.check(ID, z_scores)).splitlines()[0]
    assert "7. Z-scores for new rows" in fekit.check(ID, z_scores, number=7)._repr_html_()


def test_an_example_is_a_fresh_copy_and_leaves_the_check_alone():
    earlier = fekit.example(ID).inputs["test"]
    earlier.iloc[:] = 0
    example = fekit.example(ID)
    pd.testing.assert_frame_equal(z_scores(**example.inputs), example.result)
    example.run(lambda train, test: test.drop(columns="days", inplace=True))
    assert "days" in example.inputs["test"] and fekit.check(ID, z_scores).passed
    for options in ({"case": 0}, {"case": 6}, {"run": 2}):
        with pytest.raises(FekitError, match="cases 1 to 5"):
            fekit.example(ID, **options)


def test_the_cards_line_gives_the_run_that_failed():
    def second_run_fails(months, test_start, horizon):
        assert horizon > 1
        return months

    names = {}
    exec(
        re.search(
            "`(import fekit.*?)`", fekit.check("windows.safe_to_train", second_run_fails).advice
        )[1],
        names,
    )
    assert names["example"].inputs["horizon"] == 1


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    manager, client = start_new_kernel(cwd=str(tmp_path_factory.mktemp("kernel")))

    def run(code, typed=()):
        shown, replies = [], iter(typed)

        def keep(message):
            content = message["content"]
            shown.append(content.get("text") or content.get("data", {}).get("text/plain", ""))
            shown.extend(content.get("traceback", ()))

        reply = client.execute_interactive(
            code,
            output_hook=keep,
            allow_stdin=True,
            stdin_hook=lambda _: client.input(next(replies)),
        )
        assert reply["content"]["status"] == "ok"
        return re.sub(r"\x1b\[[\d;]*m", "", "\n".join(shown))

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize("ending", ["centred['weight']", "centred / train.max()"])
def test_the_failing_input_and_the_debugger_are_one_line_away(run, ending):
    run(f"def standardize(train, test):\n    centred = test - train.mean()\n    return {ending}")
    card = run(f"import fekit\nfekit.check('{ID}', standardize)")
    line, debug = re.findall(r"[Rr]un `(.*?)`", card)
    session = run(debug, ["p centred.shape, test.index[0]", "w", "q"])
    assert "standardize()" in session and "pandas" not in session and "fekit" not in session
    run(line)
    label = run("example.inputs['test'].index[0]").strip()
    assert f"((6, 3), {label})" in session


def test_a_slip_is_found_in_a_notebooks_cell(run):
    run("def body_mass_index(p):\n    return p.weight_kg * (p.height_cm / 100) ** 2")
    run("from fekit.checking import tutor\ntutor._SEARCH = 60")
    assert "`*` is not the operator" in run(
        "import fekit\nfekit.check('features.bmi', body_mass_index)"
    )


def test_an_error_in_the_ready_cell_is_shown_and_does_not_stop_run_all(run):
    run("def standardize(train, test):\n    return test['weight']")
    shown = run(f"import fekit\nfekit.example('{ID}').run(standardize)")
    assert "KeyError" in shown and "return test['weight']" in shown
