"""Usage: peer.py TESTDATA OUT. Passes our files through Jupytext and nbformat."""

import json
import sys
from pathlib import Path

import jupytext
import nbformat

testdata, out = map(Path, sys.argv[1:])

for path in testdata.glob("*.ipynb"):
    nbformat.validate(json.loads(path.read_text("utf-8")))

for form in ["md", "go"]:
    nbformat.write(jupytext.read(testdata / f"awkward.{form}"), out / f"from-our-{form}.ipynb")

notebook = nbformat.read(testdata / "awkward.ipynb", as_version=4)
for name, form in [("theirs.md", "md"), ("theirs.go", "go:percent"), ("theirs.ipynb", "ipynb")]:
    jupytext.write(notebook, out / name, fmt=form)
