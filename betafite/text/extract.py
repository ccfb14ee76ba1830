"""`python -m betafite.text.extract` gathers every message into `messages.pot`, from which a translation starts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from betafite.text.names import LABEL, LEVEL, NAMES, NOUN
from plates.campaign import load_level, shipped

TEMPLATE = Path(__file__).with_name("messages.pot")
ROOT = Path(__file__).parents[2]
KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("_", "N_", "message")),
    **dict.fromkeys(("ngettext", "plural_message"), (1, 2)),
    "pgettext": ((1, "c"), 2),
}


def gathered() -> Catalog:
    catalogue = Catalog(project="Betafite")
    for folder in ("betafite", "components", "plates", "systems"):
        for path, _, text, _, context in extract_from_dir(ROOT / folder, keywords=KEYWORDS):
            catalogue.add(text, locations=[(f"{folder}/{path}", 0)], context=context)
    for as_label, as_noun in NAMES.values():
        catalogue.add(as_label, context=LABEL)
        catalogue.add(as_noun, context=NOUN)
    for name, text in _level_texts():
        catalogue.add(text, locations=[(name, 0)], context=LEVEL)
    return catalogue


def _level_texts() -> Iterator[tuple[str, str]]:
    for each in shipped().values():
        level = load_level(each.path)
        said = [step["say"] for step in level.notes.get("guide", [])]
        yield from ((each.name, text) for text in (each.chapter, level.title, level.notes["lesson"], *said))


if __name__ == "__main__":
    with TEMPLATE.open("wb") as file:
        write_po(file, gathered(), width=120, omit_header=True, include_lineno=False)
