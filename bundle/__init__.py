"""Builds the download: a folder that runs with no Python. See docs/download.md."""

from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent
PACKAGES = ("betafite", "components", "ecs", "plates", "render", "systems")
