"""Small levels and zips of them."""

import io
import warnings
from zipfile import ZIP_DEFLATED, ZipFile


def level_toml(title, cell="b3", notes=""):
    """One crystal, held until its own cell is dark."""
    solution = f'[[plate.solution]]\nseconds = 3.0\ncrystals = ["{cell}"]\n'
    return f'format = 1\ntitle = "{title}"\n[notes]\n{notes}\n[plate]\nnight = 9\ndose = 9\nlays = 5\n{solution}'


def zipped(files, method=ZIP_DEFLATED):
    """`files` is a dict, or a list of pairs where names repeat."""
    with ZipFile(file := io.BytesIO(), "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, text in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, text)
    return file.getvalue()
