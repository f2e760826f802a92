"""Settings for every test, including the notebooks that nbval runs."""

import os
import tempfile

import pytest

# The workers already fill the cores. Kernels inherit these.
for threads in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[threads] = "1"


def pytest_configure(config: pytest.Config) -> None:
    # Notebooks must neither show nor change the progress of whoever runs the tests.
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["FEKIT_PROGRESS"] = folder.name
