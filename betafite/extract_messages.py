"""`python -m betafite.extract_messages` gathers every message into `text/messages.pot`, and into each catalogue."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from betafite.generator.titles import all_titles
from betafite.text.language import CATALOGUES
from betafite.text.names import LABEL, LEVEL, NAMES, NOUN
from plates.campaign import load_level, shipped

TEMPLATE = Path(__file__).with_name("text") / "messages.pot"
ROOT = Path(__file__).parents[1]
KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("_", "N_", "message")),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
}


def gathered() -> Catalog:
    catalogue = Catalog(project="Betafite")
    for folder in ("betafite", "components", "plates", "systems"):
        for _, _, text, _, context in extract_from_dir(ROOT / folder, keywords=KEYWORDS):
            catalogue.add(text, context=context)
    for as_label, as_noun in NAMES.values():
        catalogue.add(as_label, context=LABEL)
        catalogue.add(as_noun, context=NOUN)
    for text in _level_texts():
        catalogue.add(text, context=LEVEL)
    return catalogue


def _level_texts() -> Iterator[str]:
    yield from all_titles()
    for each in shipped().values():
        level = load_level(each.path)
        said = [step["say"] for step in level.notes.get("guide", [])]
        yield from (each.chapter, level.title, level.notes["lesson"], *said)
        yield from filter(None, [level.notes.get("print")])


def template() -> bytes:
    write_po(file := BytesIO(), gathered(), width=120, omit_header=True, no_location=True)
    return file.getvalue()


def bring_into_line(path: Path, wanted: Catalog) -> None:
    """New messages are added empty, and those that the game no longer has are dropped."""
    translated = read_po(BytesIO(path.read_bytes()))
    wanted.creation_date = translated.creation_date
    translated.update(wanted, no_fuzzy_matching=True)
    with path.open("wb") as file:
        write_po(file, translated, width=120, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
    messages = gathered()
    for each in CATALOGUES.glob("*.po"):
        bring_into_line(each, messages)
