"""An IPython extension that makes the help cells of fekit 0.1's notebooks run as they say.

A notebook that a learner has edited is never replaced, so it keeps those cells. Removing the `#`
from the hint cell leaves an indented line, and the progress cell does not import fekit.
"""

import re
from typing import Any

_HELP_CALL = re.compile(r"""fekit\.(progress\(\)|(hint|solution)\(["'][\w.]+["']\))""")


def mend_help_cell(lines: list[str]) -> list[str]:
    """Mend a cell that holds comments and one call for help. Leave any other as it is."""
    code = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    if len(code) != 1 or not _HELP_CALL.fullmatch(code[0].strip()):
        return lines
    return [f"import fekit; {line.lstrip()}" if line == code[0] else line for line in lines]


def load_ipython_extension(shell: Any) -> None:
    """Have IPython pass each cell through `mend_help_cell`."""
    if mend_help_cell not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(mend_help_cell)
