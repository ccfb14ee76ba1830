import pytest

from render.headless import ensure_context


def pytest_pycollect_makemodule():
    """pyglet chooses its platform when OpenGL is first imported, so the context comes before any test's imports."""
    try:
        ensure_context()
    except Exception as error:
        pytest.skip(f"There is no way to draw: {error!r}", allow_module_level=True)
