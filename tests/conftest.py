import matplotlib.pyplot as plt
import pytest

plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def own_progress(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("FEKIT_PROGRESS", str(tmp_path_factory.mktemp("progress")))


@pytest.fixture(autouse=True)
def no_figures_left():
    yield
    plt.close("all")
