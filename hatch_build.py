"""Builds a wheel that installs one name, `betafite`, so that it can't clash with a user's own `components` or `render`.

The five other folders are copied inside it, and each `from` line that names one of them is given that prefix.
"""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NESTED = ("components", "ecs", "plates", "render", "systems")
IMPORT = re.compile(rf"^( *from )(?=({'|'.join(NESTED)})[. ][\w. ]*import )", re.MULTILINE)


class NestFolders(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":
            return
        package = Path(self._scratch.name, "betafite")
        for folder in ("betafite", *NESTED):
            goal = package / folder if folder in NESTED else package
            shutil.copytree(Path(self.root, folder), goal, ignore=shutil.ignore_patterns("__pycache__"))
        for path in package.rglob("*.py"):
            path.write_text(IMPORT.sub(r"\1betafite.", path.read_text("utf-8")), "utf-8", newline="\n")
        build_data["force_include"][str(package)] = "betafite"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
