"""Small plates whose planted win has a crystal on a `.`, and leaves nothing of any budget to spare."""

from betafite.solver.plate.bounds import proof_of_no_win
from betafite.solver.plate.problem import KERNELS, PlateProblem
from components.grid import CELL_INDEX, CELL_NAMES
from components.level import Phase, Plate
from components.tables import CLEAR, COLUMNS, DARK, ROWS
from plates.authoring import lay_count, simulate


def _near(dice, cell):
    row, column = divmod(CELL_INDEX[cell], COLUMNS)
    row, column = row + dice.randint(-1, 1), column + dice.randint(-1, 1)
    return CELL_NAMES[row * COLUMNS + column] if 0 <= row < ROWS and 0 <= column < COLUMNS else cell


def plate_that_needs_a_clear_cell(dice, marks, extras):
    """`marks` crystals stay, and `extras` come briefly. With crystals on `#` cells alone, the night is too short."""
    while True:
        stay = [dice.choice(CELL_NAMES)]
        while len(stay) < marks:
            stay = sorted({*stay, _near(dice, dice.choice(stay)) if dice.random() < 0.7 else dice.choice(CELL_NAMES)})
        visits = [(_near(dice, dice.choice(stay)), dice.randint(1, 8)) for _ in range(extras)]
        if any(cell in stay for cell, _ in visits):
            continue
        dark, night = [CELL_INDEX[cell] for cell in stay], sum(steps for _, steps in visits)
        extra = 100 * sum(KERNELS[CELL_INDEX[cell]] * steps for cell, steps in visits)
        rate = 100 * KERNELS[dark].sum(axis=0)
        whole = int((-((extra - DARK)[dark] // rate[dark])).max())
        if whole <= night or (extra + rate * whole > CLEAR).sum() > marks:
            continue
        phases = [Phase(steps / 10, (*stay, cell)) for cell, steps in visits]
        phases.insert(dice.randint(0, extras), Phase((whole - night) / 10, tuple(stay)))
        used = simulate(phases)
        budgets = {"night": used.seconds, "dose": used.crystal_seconds, "lays": lay_count(phases)}
        plate = Plate(target=used.target, crystals=marks + 1, solution=tuple(phases), **budgets)
        problem = PlateProblem(plate, None, 100)
        if proof_of_no_win(problem, problem.wanted):
            return plate
