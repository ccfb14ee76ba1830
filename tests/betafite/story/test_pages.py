import pytest
from msgspec import structs

from betafite.progress.level_lists import shipped_level
from betafite.saves import SaveStore
from betafite.story import pages
from betafite.story.ledger import ENDING, NOTES, OPENINGS, PROLOGUE
from betafite.story.pages import PROLOGUE_ID, album_of, all_pages, pages_between
from betafite.story.pictures import drawing_of, drawings, print_name
from plates.campaign import CHAPTERS, main_road, shipped
from render.prints.drawing import parsed
from tests.support.campaign import store_win

CELLAR, SHAFT = list(CHAPTERS)[:2]
PLATES = [name for name in shipped() if shipped_level(name).plate]


@pytest.fixture
def saves(tmp_path):
    return SaveStore(tmp_path)


def due(saves, left, opened):
    return [page.id for page in pages_between(saves, left, opened)]


def test_the_first_level_comes_after_the_prologue_and_its_chapters_opening(saves):
    assert due(saves, None, "first-light") == [PROLOGUE_ID, CELLAR]


def test_a_note_is_due_only_once_its_level_is_won_and_until_it_is_seen(saves):
    assert due(saves, "patience", None) == []
    store_win(saves, "patience")
    assert due(saves, "patience", None) == ["patience"]
    saves.mark_seen("patience")
    assert due(saves, "patience", None) == due(SaveStore(saves.home), "patience", None) == []


def test_a_finales_note_comes_before_the_next_opening(saves):
    saves.mark_seen(PROLOGUE_ID, CELLAR)
    store_win(saves, "mind-the-gap")
    assert due(saves, "mind-the-gap", "two-lamps") == ["mind-the-gap", SHAFT]


def test_an_old_save_has_its_wins_in_the_album_and_is_not_made_to_read_them(saves):
    for name in (won := {"first-light", "patience", "bowler", "duck"}):
        store_win(saves, name)
    assert due(saves, None, "two-lamps") == [PROLOGUE_ID, SHAFT]
    album = album_of(saves)
    assert (album.won, album.chapters, album.has_ending) == (won, (0, 1, 8), False)
    assert "duck" in [page.id for page in album.pages_of(8)]


def test_a_level_outside_the_campaign_has_no_story(saves):
    assert due(saves, "file:mine.toml", "daily:2027-01-01") == []


def test_a_note_whose_level_is_missing_is_passed_over(saves, monkeypatch):
    monkeypatch.setattr(
        pages, "shipped", lambda: {name: each for name, each in shipped().items() if name != "patience"}
    )
    assert "patience" not in [page.id for page in all_pages()]
    assert due(saves, "patience", "patience") == []


def test_two_copies_of_the_game_add_up_what_is_seen(saves):
    other = SaveStore(saves.home)
    saves.mark_seen("patience")
    other.mark_seen("duck")
    assert SaveStore(saves.home).story.seen == {"patience", "duck"}


def test_a_damaged_story_file_costs_no_page_of_the_album(saves):
    store_win(saves, "patience")
    (saves.home / "saves" / "story.json").write_text('{"format": 2, "seen": 7}')
    again = SaveStore(saves.home)
    assert again.take_notices() and album_of(again).won == {"patience"}


def test_no_page_is_a_wall_of_text():
    assert list(OPENINGS) == list(CHAPTERS)
    assert max(len(text.split()) for text in (*OPENINGS.values(), *NOTES.values(), *ENDING)) <= 40
    assert len(PROLOGUE.split()) <= 60


def test_each_picture_on_the_main_road_has_a_note():
    assert [name for name in main_road() if name in PLATES and name not in NOTES] == []


def test_each_shipped_picture_has_a_name_of_its_own():
    names = [print_name(shipped_level(name)) for name in PLATES]
    assert "" not in names and len(set(names)) == len(names)


def test_each_drawing_is_made_of_known_marks_and_stays_on_the_paper():
    for name, drawing in drawings().items():
        for verb, tone, width, points in parsed(drawing):
            assert verb in ("fill", "line", "ray", "veil", "glow", "shade") and 0 <= tone <= 9, name
            assert verb in ("glow", "shade") or bool(width) == (verb in ("line", "ray")), name
            assert abs(points.real - 35).max() < 42 and abs(points.imag - 50).max() < 56, name


def test_an_edited_copy_loses_the_drawing_and_odd_notes_do_no_harm():
    duck = shipped_level("duck")
    assert drawing_of(duck) == drawings()["A duck"]
    assert drawing_of(structs.replace(duck, plate=shipped_level("cat").plate)) == ""
    odd = structs.replace(duck, notes={"print": ["A duck"]})
    assert drawing_of(odd) == print_name(odd) == ""
