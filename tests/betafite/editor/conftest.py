import sys

import pytest

from betafite.app import routes
from betafite.drafts.document import LevelDocument
from betafite.drafts.review import review
from components.grid import CELL_INDEX
from tests.support.driver import Driver


class Author(Driver):
    """A driver that knows the editor's boards and dialogs."""

    def edit(self, path=None, mode=None):
        self.app.open(routes.Editor(path))
        self.editor = self.screen
        self.wait(0.1)
        if mode:
            self.click(mode)
        return self

    @property
    def draft(self):
        return self.editor.controller.draft

    @property
    def review(self):
        return self.editor.controller.document.review

    @property
    def message(self):
        return self.editor.controller.message

    def point_of(self, what):
        self.app.build()
        if self.screen is not self.editor or self.control(what):
            return super().point_of(what)
        stage = self.editor.page.stage
        return stage.locate(what) if isinstance(what, tuple) else stage.locate(CELL_INDEX[what]).centre

    def type(self, text):
        """Types a line into the dialog that is open, and presses Enter."""
        self.wait(0.1)
        for letter in text:
            self.app.text(letter)
        self.press("ENTER")

    def tab_to(self, key):
        for _ in range(80):
            if self.screen.memory.focus == key:
                return
            self.press("TAB")
        raise AssertionError(f"Tab never reaches {key!r}")

    def rebuilt(self):
        """Brings the pages up to date after a change that no input made."""
        self.app.refresh()
        return self.app.build()

    def await_search(self):
        self.wait_for(lambda: self.screen is self.editor)


@pytest.fixture
def layout_only(monkeypatch, unpainted):
    """Nothing is painted, and no draft is reviewed twice. That is most of a build's time."""
    reviews = {}

    def review_once(draft):
        if (key := repr(draft)) not in reviews:
            reviews[key] = review(draft)
        return reviews[key]

    monkeypatch.setattr(sys.modules[LevelDocument.__module__], "review", review_once)


@pytest.fixture
def author(tmp_path):
    """Starts an app, as often as it is called, on one home folder."""
    started = []

    def start(**options):
        started.append(Author(tmp_path / "home", **options))
        return started[-1]

    yield start
    for each in started:
        each.close()
