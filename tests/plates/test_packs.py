"""Packs as people make them."""

import random
import re
import stat
import unicodedata
from contextlib import suppress
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from plates.files.reading import BadInput
from plates.level_files import LARGEST_LEVEL
from plates.packs import checked, pack_files, pack_zip, read_pack, unzipped
from plates.packs.entries import MOST_ENTRIES
from plates.packs.pack import MOST_LEVELS
from tests.support.mangling import mangled
from tests.support.packs import level_toml, zipped

LEVEL = level_toml("One")


def names(pack):
    return [name for name, _data in pack.levels]


def test_a_zip_from_finder():
    accented = unicodedata.normalize("NFD", "Café").encode()
    files = ["Cats/", "Cats/10 XXXXXX.toml", "Cats/2.TOML", "Cats/.DS_Store", "__MACOSX/Cats/._2.TOML", "Cats/._a.toml"]
    manifest = {"Cats/Pack.toml": '\ufeffAuthor = "Ada"\r\norder = ["10 café"]\r\n', "Cats/read me.txt": "Hello"}
    data = zipped(dict.fromkeys(files, LEVEL) | manifest).replace(b"XXXXXX", accented)
    pack = checked(unzipped(data, "Archive.zip"))
    assert (pack.title, pack.author, names(pack)) == ("Cats", "Ada", ["10 Café.toml", "2.TOML"])
    assert not pack.left_out and not pack.warnings


def test_a_zip_from_explorer():
    files = ["levels\\b\\10.toml", "levels\\b\\9.toml.txt", "levels\\a\\cafX.toml", "levels\\Thumbs.db", "levels\\b\\"]
    pack = unzipped(zipped(dict.fromkeys(files, LEVEL)).replace(b"cafX", "café".encode("cp437")), "My cats (1).zip")
    assert (pack.title, names(pack)) == ("My cats", ["a/café.toml", "b/9.toml", "b/10.toml"])


def test_a_folder_reads_as_its_zip_does(tmp_path):
    files = {"b/x.toml": LEVEL, "a.toml": LEVEL, "pack.toml": 'title = "T"\norder = ["b\\\\x.toml"]', ".git/c.toml": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    pack = read_pack(tmp_path)
    assert names(pack) == ["b/x.toml", "a.toml"] and read_pack(tmp_path / "pack.toml") == pack
    assert pack_files(pack) == pack_files(unzipped(zipped(files), "z")) == pack_files(unzipped(pack_zip(pack), "z"))


def test_every_name_becomes_a_plain_one_of_its_own():
    odd = ["../../up", "/etc/abs", "C:\\drive", "CON", "nul.x", "com¹", "a/same", "b/same", "twin", "TWIN", "twin"]
    odd += ["Pack!", "???", "x" * 900, "a:b", "dot. ", "\x1b[2J"]
    files = pack_files(unzipped(zipped([(f"{name}.toml", LEVEL) for name in odd]), "odd.zip"))
    assert len({name.casefold() for name in files}) == len(odd) + 1
    assert all(re.fullmatch(r"\w[\w-]{0,59}\.toml", name) for name in files)
    assert {"up.toml", "con-level.toml", "com¹-level.toml", "a-same.toml", "twin-3.toml", "pack-2.toml"} < set(files)


def test_bad_files_are_left_out_with_their_reasons():
    link, packed = ZipInfo("link.toml"), ZipInfo("packed.toml")
    link.external_attr, packed.compress_type = (stat.S_IFLNK | 0o777) << 16, ZIP_BZIP2
    files = [("good.toml", LEVEL), ("typo.toml", LEVEL.replace("night", "nigth")), (link, "../x"), (packed, LEVEL)]
    files += [("huge.toml", " " * (LARGEST_LEVEL + 1)), ("utf16.toml", LEVEL.encode("utf-16"))]
    pack = checked(unzipped(zipped(files), "p.zip"))
    said = "\n".join(map(str, pack.left_out))
    assert names(pack) == ["good.toml"] and len(pack.left_out) == 5
    assert all(each in said for each in ("p.zip/typo.toml: line 6", "a link", "Deflate", "256 KiB", "not UTF-8"))


def test_slips_in_the_manifest_are_warnings():
    manifest = '[pack]\ntitle = "T"\nautor = "Ada"\norder = ["secnd", "b", "b"]'
    pack = unzipped(zipped({"second.toml": LEVEL, "a.toml": LEVEL, "b.toml": LEVEL, "pack.toml": manifest}), "p")
    assert (pack.title, names(pack)) == ("T", ["b.toml", "a.toml", "second.toml"])
    assert [each.suggestion for each in pack.warnings] == ["author", "second"]


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: zipped({"a.toml": LEVEL})[:-30], "damaged or cut short"),
        (lambda: zipped({"photo.jpg": ""}), "no level here"),
        (lambda: zipped({"a.toml": "title"}), "p.zip/a.toml: line 1"),
        (lambda: zipped({"a.toml": LEVEL, "pack.toml": "\norder = 3"}), "p.zip/pack.toml: line 2: order"),
        (lambda: zipped({f"{each}.toml": "" for each in range(MOST_LEVELS + 1)}), "at most 500 levels"),
        (lambda: zipped({f"{each}": "" for each in range(MOST_ENTRIES + 1)}, ZIP_STORED), "10,000 files"),
        (lambda: zipped({f"{each}.toml": " " * LARGEST_LEVEL for each in range(40)}), "at most 8 MiB"),
    ],
    ids=range(7),
)
def test_a_refusal_says_why(make, said):
    with pytest.raises(BadInput, match=said):
        checked(unzipped(make(), "p.zip"))


def test_a_damaged_pack_is_refused_or_read():
    dice, read, manifest = random.Random(17), 0, b'title = "T"\nauthor = "A"\norder = ["b", "a.toml"]\n'
    for _ in range(1500):
        files = {"é/a.toml": LEVEL, "é/b.toml": LEVEL, "é/pack.toml": manifest}
        data = bytearray(zipped(files | ({"é/pack.toml": mangled(dice, manifest)} if dice.random() < 0.3 else {})))
        for _ in range(dice.randrange(4)):
            data[dice.randrange(len(data))] = dice.choice([0, 1, 255, dice.randrange(256)])
        with suppress(BadInput):
            read += all(re.fullmatch(r"[\w-]+\.toml", name) for name in pack_files(checked(unzipped(bytes(data), "p"))))
    assert 500 < read < 1400
