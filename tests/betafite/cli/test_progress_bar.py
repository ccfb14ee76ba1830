import io

from betafite.cli import progress_bar


class Terminal(io.StringIO):
    def isatty(self):
        return True


def shown_on(stream, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", stream)
    with progress_bar.progress("[red]Plate[/]") as report:
        report(0.5)
    return stream.getvalue()


def test_quick_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(progress_bar, "monotonic", lambda: 0)
    assert shown_on(Terminal(), monkeypatch) == shown_on(io.StringIO(), monkeypatch) == ""


def test_slow_work_shows_a_bar_on_a_terminal_and_a_line_elsewhere(monkeypatch):
    monkeypatch.setattr(progress_bar, "monotonic", iter(range(0, 99, 5)).__next__)
    assert shown_on(io.StringIO(), monkeypatch) == "[red]Plate[/]: 50% after 5 s\n"
    bar = shown_on(Terminal(), monkeypatch)
    assert "[red]Plate[/]" in bar and "50%" in bar
