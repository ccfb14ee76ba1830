import pytest


@pytest.fixture
def unpainted(monkeypatch):
    """Builds make their controls but paint nothing, for long games that look at no pixel and no word."""
    from render.ui.draw_list import DrawList

    for name in ("fill", "outline", "picture", "icon", "text"):
        monkeypatch.setattr(DrawList, name, lambda *arguments, **options: None)
