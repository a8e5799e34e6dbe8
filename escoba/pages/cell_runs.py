"""Run a lesson's cells without Jupyter."""

import ast
from typing import Any

from escoba.pages.page import as_recipes


def lesson_names() -> dict[str, Any]:
    """What the cells of one lesson share."""
    return {"__name__": "__main__"}


@as_recipes()
def run_cell(source: str, names: dict[str, Any], *, wanted: bool = True) -> object:
    """A cell's last value, as in a notebook. One that is not `wanted` is not worked out."""
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<lesson>", "exec"), names)
    if wanted and isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), "<lesson>", "eval"), names)
        return None if source.rstrip().endswith(";") else value
    return None
