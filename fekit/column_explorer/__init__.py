"""Try treatments on the columns of any table, and take the code away."""

from fekit.column_explorer.source import TABLES
from fekit.column_explorer.view import ColumnExplorer, explore

__all__ = ["TABLES", "ColumnExplorer", "explore"]
