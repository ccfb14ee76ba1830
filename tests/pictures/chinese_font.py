"""`python -m tests.pictures.chinese_font` cuts the shipped Chinese fonts out of Debian's `fonts-noto-cjk`.

They keep the catalogue's characters, and for players' names and titles the 3,755 commonest: level 1 of GB 2312.
"""

from pathlib import Path

import uharfbuzz as hb

from betafite.text.language import CATALOGUES
from render.font import fallback

SOURCE = "/usr/share/fonts/opentype/noto/NotoSansCJK-{}.ttc"
SIMPLIFIED = 2
"""Its place among the collection's faces."""
PUNCTUATION = "，。、；：？！（）《》「」『』【】“”‘’…—～"  # noqa: RUF001


def wanted():
    level_1 = (bytes((row, cell)) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF))
    used = "".join(path.read_text("utf-8") for path in CATALOGUES.glob("zh*.po"))
    return {*"".join(pair.decode("gb2312", "ignore") for pair in level_1), *fallback.WIDE.findall(used), *PUNCTUATION}


if __name__ == "__main__":
    for weight in ("Regular", "Bold"):
        cut = hb.SubsetInput()
        cut.unicode_set.update(set(map(ord, wanted())))
        cut.flags |= hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE
        cut.name_id_set.update({13, 14})  # The licence.
        face = hb.subset(hb.Face(hb.Blob.from_file_path(SOURCE.format(weight)), SIMPLIFIED), cut)
        Path(fallback.__file__).with_name(f"NotoSansSC-{weight}.otf").write_bytes(face.blob.data)
