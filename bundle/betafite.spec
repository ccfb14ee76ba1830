# PyInstaller's recipe. `python -m bundle` runs it, and gives it a scratch folder that holds the icons.
import subprocess
import sys
from pathlib import Path

import PyInstaller

from betafite import __version__
from bundle import HERE, ROOT, contents, licences

scratch = Path(sys.argv[1])
found = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    datas=contents.own_data(),
    hiddenimports=contents.modules_of("pyglet"),
    excludes=contents.unused_modules(),
)
kept = contents.wanted([*found.binaries, *found.datas])

# Python's standard modules are packed into base_library.zip, which is made in the scratch folder.
sources = [source for name, source, kind in [*found.scripts, *found.pure, *kept] if name != "base_library.zip"]
sources = [Path(source) for source in sources if source and Path(source).is_absolute()]
# The programs themselves are PyInstaller's bootloader.
licences.write_licences([Path(PyInstaller.__file__), *sources], scratch / "licences")

modules = PYZ(found.pure)


def program(name, console):
    icon = {"win32": str(scratch / "icon.ico")}.get(sys.platform)
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


if sys.platform == "win32":
    # A Windows program either always has a console or never has one.
    programs = [program("Betafite", console=False), program("betafite-cli", console=True)]
else:
    programs = [program("betafite", console=sys.platform == "linux")]
folder = COLLECT(*programs, kept, name="betafite")

if sys.platform == "linux":
    # Python's own libraries may be mostly debugging symbols. Stripping can break those that a wheel has patched.
    for name, source, kind in kept:
        if kind in ("BINARY", "EXTENSION") and "site-packages" not in source:
            subprocess.run(["strip", Path(folder.name, "_internal", name)], check=True)
elif sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Betafite.app",
        icon=str(scratch / "icon.icns"),
        bundle_identifier="org.betafite.Betafite",
        version=__version__,
        info_plist={"NSHighResolutionCapable": True, "LSApplicationCategoryType": "public.app-category.puzzle-games"},
    )
