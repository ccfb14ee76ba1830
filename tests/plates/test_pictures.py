"""An image becomes a plate."""

import random
import struct
import zlib

import numpy as np
import pytest
from msgspec import structs
from PIL import Image, ImageDraw, ImageOps

from components.grid import target_of
from components.tables import CELLS, COLUMNS, ROWS
from plates.files.reading import BadInput
from plates.level_files import ROOMY
from plates.pictures import is_picture, read_picture
from tests.support.command import betafite

FLAG = frozenset({8, 9, 10, 11, 15, 18, 22, 23, 24, 25, 29, 36, 43, 50, 57})


def drawn(cells, scale=1):
    marks = np.array([0 if cell in cells else 255 for cell in range(CELLS)], np.uint8).reshape(ROWS, COLUMNS)
    return Image.fromarray(marks).resize((round(COLUMNS * scale), round(ROWS * scale)), Image.Resampling.NEAREST)


def fitted(image, path, **options):
    image.save(path, **options)
    picture = read_picture(path)
    return picture.cells(picture.first_fit())


def cut_out(image, colour):
    shape = Image.new("RGBA", image.size, colour)
    shape.putalpha(ImageOps.invert(image))
    return shape


def on_a_sheet(image):
    sheet = Image.new("L", (500, 330), 255)
    sheet.paste(image, (301, 47))
    return sheet


@pytest.mark.parametrize("scale", [1, 2, 3, 14.3, 130])
def test_a_picture_of_cells_maps_exactly(scale, tmp_path):
    dice = random.Random(scale)
    pictures = [frozenset(dice.sample(range(CELLS), count)) for count in (1, 9, 35, 60, 69, 70)]
    assert [fitted(drawn(cells, scale), tmp_path / "a.bmp") for cells in pictures] == pictures


@pytest.mark.parametrize("smoothing", [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC])
def test_so_does_one_that_was_scaled_up_smoothly(smoothing, tmp_path):
    for cells in (FLAG, frozenset(range(CELLS)) - FLAG):
        assert fitted(drawn(cells).resize((210, 300), smoothing), tmp_path / "a.png") == cells


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("a.jpg", lambda image: image.convert("CMYK")),
        ("a.png", lambda image: image.convert("1")),
        ("a.gif", lambda image: ImageOps.colorize(image, "navy", "yellow").quantize(4)),
        ("a.webp", lambda image: image.point(lambda level: 100 + level // 8)),
        ("a.png", lambda image: Image.fromarray(np.asarray(image).astype(np.uint16) * 100 + 9000)),
        ("a.tiff", lambda image: Image.fromarray(np.asarray(image).astype(np.float32) / 255)),
        ("a.tiff", lambda image: image.convert("RGB").convert("LAB")),
        ("a.png", lambda image: cut_out(image, "black")),
        ("a.png", lambda image: cut_out(image, "white")),
        ("a.gif", lambda image: cut_out(image, "yellow")),
    ],
)
def test_any_kind_of_pixel_is_read(name, change, tmp_path):
    assert fitted(change(drawn(FLAG, 20)), tmp_path / name) == FLAG


def test_a_photograph_is_turned_upright_and_an_animation_gives_its_first_frame(tmp_path):
    (exif := Image.Exif())[0x0112] = 6
    assert fitted(drawn(FLAG, 200).rotate(90, expand=True), tmp_path / "a.jpg", exif=exif) == FLAG
    assert fitted(drawn(FLAG), tmp_path / "a.gif", save_all=True, append_images=[drawn({0})]) == FLAG


def test_the_subject_is_found_on_a_light_ground_or_a_dark_one(tmp_path):
    tall = FLAG | {1, 64, 7, 13}
    sheet = on_a_sheet(drawn(tall, 20))
    assert fitted(sheet, tmp_path / "a.png") == fitted(ImageOps.invert(sheet), tmp_path / "a.png") == tall


def test_a_small_sprite_is_centred_with_a_cell_for_each_pixel(tmp_path):
    assert fitted(on_a_sheet(drawn(FLAG)), tmp_path / "a.png") == {cell + 1 for cell in FLAG}


def test_thin_lines_are_kept(tmp_path):
    sheet = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(sheet).rectangle((60, 0, 339, 399), outline=0, width=2)
    rim = {cell for cell in range(CELLS) if cell % COLUMNS in (0, 6) or cell // COLUMNS in (0, 9)}
    assert fitted(sheet, tmp_path / "a.png") == rim


def test_the_threshold_and_the_crop_change_the_cells(tmp_path):
    Image.linear_gradient("L").resize((70, 100)).save(path := tmp_path / "a.png")
    picture = read_picture(path)
    fit = picture.first_fit(light=False)
    assert [len(picture.cells(structs.replace(fit, threshold=each))) for each in (1, 50, 100)] == [70, 35, 7]
    drawn(FLAG, 10).save(path)
    assert read_picture(path).cells(structs.replace(fit, across=50 + 100 / 7)) == {cell - 1 for cell in FLAG}


def claiming(width, height, whole):
    header = b"IHDR" + struct.pack(">II", width, height) + whole[24:29]
    return whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda whole: b"", "not a picture"),
        (lambda whole: whole[: len(whole) // 2], "damaged"),
        (lambda whole: claiming(9_000, 9_000, whole), "40 million"),
        (lambda whole: claiming(90_000, 90_000, whole), "40 million"),
        (lambda whole: b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 7 10\n", "not a picture"),
    ],
)
def test_a_bad_file_is_refused_by_both_commands(damage, said, tmp_path):
    drawn(FLAG, 30).save(path := tmp_path / "a.png")
    path.write_bytes(damage(path.read_bytes()))
    for command in ("solve", "edit"):
        refused = betafite(command, path)
        assert refused.status == 2 and said in refused.err and "a.png" in refused.err


def test_a_picture_is_known_by_its_ending_or_its_content(tmp_path):
    drawn(FLAG).save(tmp_path / "cat", "PNG")
    (tmp_path / "level.txt").write_text('format = 1\ntitle = "A"\n')
    found = [is_picture(tmp_path / name) for name in ("cat", "gone.JPG", "level.txt", "gone", "a.toml", ".")]
    assert found == [True, True, False, False, False, False]
    with pytest.raises(BadInput, match="No such file"):
        read_picture(tmp_path / "gone.JPG")


def test_solve_writes_a_log_that_wins_and_leaves_the_image(tmp_path):
    drawn(FLAG, 9).save(path := tmp_path / "flag.png")
    before, solved = path.read_bytes(), betafite("solve", path, "-o", tmp_path / "log")
    assert solved.status == 0 and target_of(FLAG) in solved.err
    assert '"won"' in betafite("replay", tmp_path / "log", "--json").out
    assert betafite("solve", path, "-o", path).status == betafite("solve", path, "--improve").status == 2
    assert path.read_bytes() == before
    drawn(()).save(path)
    assert "blank" in betafite("solve", path).err


def test_solve_offers_the_nearest_picture_that_it_can_print(tmp_path, monkeypatch):
    monkeypatch.setitem(ROOMY, "lays", 2)
    drawn({0, 6, 69}).save(path := tmp_path / "dots.png")
    offered = betafite("solve", path)
    assert offered.status == 1 and "differs in 1 cell " in offered.err
    assert offered.err.splitlines()[-1].count("#") == 2
