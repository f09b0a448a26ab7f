"""Prints every call in a folder, with the definitions that jedi finds for it."""

import ast
import json
import sys
from pathlib import Path

import jedi

root = Path(sys.argv[1])
project, calls = jedi.Project(root), []
for file in sorted(root.rglob("*.py")):
    text = file.read_text(encoding="utf-8")
    script, lines = jedi.Script(text, path=file, project=project), text.split("\n")
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
            line, name = node.func.end_lineno, getattr(node.func, "attr", None) or node.func.id
            column = len(lines[line - 1].encode()[: node.func.end_col_offset].decode()) - 1
            try:
                found = script.goto(line, column, follow_imports=True)
            except Exception:  # jedi fails on a few, which then count as unknown to it
                found = []
            places = [[str(d.module_path).removeprefix(f"{root}/"), d.line, d.name] for d in found]
            calls.append([file.relative_to(root).as_posix(), line, name, places])
print(json.dumps(calls))
