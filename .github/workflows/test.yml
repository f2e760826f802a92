name: Test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  pinned:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Allow the grader's sandbox
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # The runner's image has Chromium, so this installs only the Python environment.
      - run: bash .ci/run
