import os

import pytest
from playwright.sync_api import expect

from tools.browser import PATIENCE_SECONDS, find_chromium

needs_browser = pytest.mark.skipif(
    not find_chromium() and not os.environ.get("FEKIT_REQUIRE_BROWSER"),
    reason="no Chromium on PATH; install it or set FEKIT_CHROMIUM",
)
expect.set_options(timeout=PATIENCE_SECONDS * 1000)
