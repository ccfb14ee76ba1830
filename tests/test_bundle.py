"""What the download holds, and its licences. Building one is too slow for here: see tests/download."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import babel
import numpy
import pytest

from bundle import HERE, PACKAGES, ROOT, contents, licences

FONT = ROOT / "render" / "font" / "Spectral-Bold.ttf"


def test_any_file_of_a_package_that_is_not_code_is_bundled(tmp_path):
    data = {"betafite/text/catalogues/fr.po", "render/font/new/Face.otf", "plates/levels/13/a.toml"}
    for name in {*data, "betafite/a.py", "ecs/__pycache__/a.pyc", "betafite/text/messages.pot", "docs/a.png"}:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert {Path(folder, Path(file).name).as_posix() for file, folder in contents.own_data(tmp_path)} == data


def test_the_parts_that_pyglet_imports_by_name_are_bundled():
    wanted = {"pyglet.input", "pyglet.input.controller_db", "pyglet.media.drivers.pulse", "pyglet.window.headless"}
    assert wanted < set(contents.modules_of("pyglet"))


def test_the_tools_are_left_out_and_nothing_that_the_game_requires():
    unused = set(contents.unused_modules())
    assert {"pytest", "_pytest", "hypothesis"} < unused
    assert not unused & {*PACKAGES, "numpy", "PIL", "babel", "find_system_fonts_filename", "uharfbuzz", "json"}


def test_the_game_imports_with_none_of_what_is_left_out():
    program = f"""
import sys
sys.modules.update(dict.fromkeys({contents.UNUSED}))
import pyglet
pyglet.options.shadow_window = False
from betafite.app.window import game_window
from betafite.cli import add, compare, crashes, export, levels, progress_bar, replay, share, solve, verify, windowed
import rich.progress
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_a_language_brings_its_territories_and_its_parents_alone():
    found = contents.locales_for(["de", "zh_Hans", "pt_PT"])
    assert {"root", "en", "de", "de_AT", "zh", "zh_Hans", "zh_Hans_CN", "pt"} < found
    assert not found & {"dje", "fr", "en_GB", "zh_Hant", "pt_BR"}


def test_the_systems_libraries_are_left_out_but_not_a_wheels_own_copies(monkeypatch):
    monkeypatch.setattr(contents, "_linked", list)
    system = ["libGL.so.1", "libX11.so.6", "libxcb-glx.so.0", "libstdc++.so.6", "libgcc_s.so.1", "ucrtbase.dll"]
    ours = ["pillow.libs/libxcb-cbbede0a.so.1.1.0", "libffi.so.8", "libzstd.so.1", "babel/locale-data/en.dat"]
    entries = [(name, name, "BINARY") for name in [*system, *ours, "babel/locale-data/zu.dat"]]
    assert [name for name, _, _ in contents.wanted(entries)] == ours


def test_each_work_that_has_a_file_in_it_gets_its_licences(tmp_path):
    library = next(Path(numpy.__file__).parents[1].glob("numpy.libs/*openblas*"))
    files = [library, Path(babel.__file__), Path(os.__file__), FONT]
    files += [ROOT / "ecs" / "game.py", FONT.with_name("Buttons.ttf")]
    licences.write_licences(files, tmp_path)
    texts = {
        folder.name.partition("-")[0]: " ".join(each.read_text("utf-8") for each in folder.iterdir())
        for folder in tmp_path.iterdir()
        if folder.is_dir()
    }
    marks = {"numpy": "OpenBLAS", "babel": "UNICODE", "python": "PYTHON SOFTWARE", "Spectral": "OPEN FONT"}
    assert texts.keys() == marks.keys() and all(mark in texts[name] for name, mark in marks.items())
    index = (tmp_path / "README.txt").read_text("utf-8")
    assert library.name in index and "The Spectral Project Authors" in index


def test_a_module_that_a_package_wrote_is_that_packages_but_a_library_put_there_is_not():
    folder = Path(babel.__file__).with_name("gen")
    assert licences.work_of(folder / "__init__.py").name == f"babel-{babel.__version__}"
    assert not licences.work_of(folder / "stray.dll").licences


def test_a_library_or_a_font_with_no_licence_stops_the_build(tmp_path):
    (library := tmp_path / "libstray.so.1").touch()
    font = Path(shutil.copy(FONT, tmp_path))
    with pytest.raises(SystemExit) as stopped:
        licences.write_licences([library, font, Path(babel.__file__)], tmp_path / "licences")
    assert str(stopped.value).splitlines()[1:] == sorted(map(str, [library, font]))


def test_the_menu_entry_leads_to_the_folder_wherever_it_is(tmp_path):
    folder = shutil.copytree(HERE / "files", tmp_path / "Zoë’s 100% $games")
    subprocess.run([folder / "add-to-menu.sh"], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}, check=True)
    lines = (tmp_path / "applications" / "betafite.desktop").read_text("utf-8").splitlines()
    assert lines[-2:] == [f"Path={folder}", f"Icon={folder}/betafite.png"]
