import pytest
from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.par_storage import store_alternative
from betafite.solver.pars import better_wins, with_alternative
from components.commands import Lay, Lift, Run
from components.level import Phase
from components.tables import PieceKind
from plates.level_files import read_level
from plates.proofs import NotProven, verify
from tests.support.tiny import level, plate

A1, G10 = Lay(PieceKind.CRYSTAL, ("a1",)), Lay(PieceKind.CRYSTAL, ("g10",))
BEST = (A1, Run(3.0))
QUICK = (G10, Lift("g10"), *BEST)
LAZY = '[[plate.solution]]\nseconds = 2\ncrystals = []\n\n[notes]\nx = "alternatives = []"\n\n# A dot.\n'
LAZY += '[[plate.solution]]\nseconds = 3\ncrystals = ["A1"]   # here\n[plate]\nlays = 9'
SLOW = '[{do="run",seconds=1},{do="lay",piece="crystal",cells=["a1"]}, # inside\n {do="run",seconds=3}]'


def test_each_measure_is_improved_even_with_no_solution_to_start_from():
    for solution in ((), (Phase(3.0, ("a1",)), Phase(3.0, ("g10",)))):
        two_dots = level(plate("a1", "g10", solution=solution))
        for commands in better_wins(two_dots, Effort(work=900)):
            two_dots = with_alternative(two_dots, commands)
        assert verify(two_dots) == {"seconds": 3, "dose": 6, "lays": 2}
        assert len(two_dots.alternatives) == 1


def test_a_level_whose_solution_fails_is_not_improved():
    with pytest.raises(NotProven):
        next(better_wins(level(plate("a1"), alternatives=((A1,),)), Effort(work=10)))


def test_an_alternative_stays_only_while_it_sets_a_par():
    sparing = (Run(1.0), *BEST)
    both = with_alternative(level(plate("a1"), alternatives=(sparing,)), QUICK)
    assert both.alternatives == (sparing, QUICK)
    assert with_alternative(both, BEST).alternatives == (BEST,)


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize("title", ['title = "Dot"  # Ours.', "'Title'='''Dot\n[x]\n'''"])
def test_storing_adds_lines_and_changes_no_other_byte(tmp_path, mark, newline, title):
    head, tail = (
        text.replace("\n", newline) for text in (f"{mark}# {title.splitlines()[0]}\n{title}\n", f"format = 1\n\n{LAZY}")
    )
    path = tmp_path / "dot.toml"
    path.write_bytes((head + tail).encode())
    for commands in (QUICK, BEST):
        store_alternative(path, commands)
        text = path.read_bytes().decode()
        assert text.startswith(head) and text.endswith(tail)
        assert text.count("\n") == text.count(newline)
        assert read_level(path).alternatives == (commands,)


def test_an_alternative_that_stays_keeps_its_spelling(tmp_path):
    path = tmp_path / "dot.toml"
    path.write_text(
        f'format = 1\ntitle = "Dot"\nalternatives = [{SLOW}]\n{LAZY}'.replace(
            "crystals = []", 'crystals = []\n[[plate.solution]]\nseconds = 0.1\ncrystals = ["g9"]'
        )
    )
    store_alternative(path, QUICK)
    assert SLOW in path.read_text()
    assert verify(read_level(path)) == {"seconds": 3, "dose": 3, "lays": 1}


def test_comments_among_the_alternatives_outlast_them(tmp_path):
    path = tmp_path / "dot.toml"
    head = '# alternatives = []\nformat = 1\ntitle = "Dot"\n'
    path.write_text(f"{head}Alternatives = [ # first\n{SLOW}, # second\n{SLOW} # third\n] # last\n{LAZY}")
    store_alternative(path, BEST)
    assert read_level(path).alternatives == (BEST,)
    assert all(f"# {word}\n" in path.read_text() for word in ("first", "inside", "second", "third", "last"))


@pytest.mark.parametrize(
    "head",
    [
        'notes = { a = "alternatives = [", b = [[1], "]"] } # ]\ntitle = "#"\n"ALTERNATIVES" = [\n SLOW ] # [x]',
        'title = """a \\""" ]\nalternatives = []\n""""\nnotes.alternatives = \'\'\'\n[x]\'\'\'\'\nalternatives=[SLOW,]',
        "# a = [\nnotes.'a=b' = 'c\\'\n\n  title = ''",
    ],
)
def test_brackets_and_keys_in_strings_and_comments_do_not_mislead_it(tmp_path, head):
    path = tmp_path / "dot.toml"
    plate = 'plate = { solution = [{ seconds = 2 }, { seconds = 3, crystals = ["a1"] }] }'
    path.write_text(f"format = 1\n{plate}\n{head.replace('SLOW', SLOW)}")
    before = read_level(path)
    assert store_alternative(path, BEST) == read_level(path) == structs.replace(before, alternatives=(BEST,))
