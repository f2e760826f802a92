#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
umask 022
root="${AUTOGRADER:-/autograder}"

if [ "$(python3 -c 'import ensurepip, sys; print(*sys.version_info[:2], sep=".")' 2>/dev/null)" = @PYTHON@ ]; then
    python3 -m venv "$root/venv"
else
    # The pinned libraries are those of the teacher's Python, so fetch that version.
    apt-get update
    apt-get install -y python3-venv
    python3 -m venv "$root/uv"
    "$root/uv/bin/pip" install uv
    UV_PYTHON_INSTALL_DIR="$root/python" "$root/uv/bin/uv" venv --seed --python @PYTHON@ "$root/venv"
fi
"$root/venv/bin/python" -m pip install --requirement "$root/source/requirements.txt"
