"""The moves that change how long phases last."""

import numpy as np

from betafite.solver.plate.boards import Boards, errors_of
from betafite.solver.plate.task import Floats

HEAT = 300
FINE_NUDGES = np.array([[0, 1, -1, 3, -3, 9, -9], [0, 2, -2, 6, -6, 20, -20], [0, 4, -4, 13, -13, 40, -40]], np.float32)
COARSE_NUDGES = np.array([[0, 1, -1, 2, -2]], np.float32)


def retime(boards: Boards, rates: Floats) -> None:
    """Draws one phase's length anew from some nearby values. Most often, another phase makes up the difference."""
    dice, lengths, grain = boards.dice, boards.lengths, boards.task.grain
    phase = dice.one(boards.phases)
    other = min(phase + 1, boards.phases - 1) if dice.one(2) else dice.one(boards.phases) if dice.one(2) else phase
    choices = FINE_NUDGES if grain == 1 else COARSE_NUDGES * grain
    nudges = np.maximum(choices[dice.one(len(choices))], -lengths[phase, :, None])
    rate = rates[phase]
    if other != phase:
        rate = rate - rates[other]
        np.minimum(nudges, lengths[other, :, None], out=nudges)

    errors = errors_of(nudges.T[..., None] * rate + boards.excess)
    costs = np.vecdot(errors.astype(np.float64), boards.weights.astype(np.float64))
    costs -= dice.noise(costs.shape) * HEAT
    nudge = nudges[boards.each, costs.argmin(axis=0)]

    lengths[phase] += nudge
    if other != phase:
        lengths[other] -= nudge
    boards.excess += nudge[:, None] * rate


def recut(boards: Boards) -> None:
    """Frees a phase that is empty or like the next, and cuts another in two with it. No exposure changes."""
    places, lengths, each, dice = boards.places, boards.lengths, boards.each, boards.dice
    spare = lengths == 0
    spare[:-1] |= (places[:, 1:-2] == places[:, 2:-1]).all(axis=0)
    freed = (spare * (1 + dice.noise(spare.shape))).argmax(axis=0)
    able = spare[freed, each]
    given = lengths[freed, each] * able
    lengths[np.minimum(freed + 1, boards.phases - 1), each] += given
    lengths[freed, each] -= given

    # The phases between the two move up by one, so that the phase to be cut stands twice.
    cut = np.where(able, (lengths * (1 + 4 * dice.noise(spare.shape))).argmax(axis=0), freed)
    twin, rows = cut + np.sign(freed - cut), boards.rows[:-2]
    source = (rows + ((rows >= freed) & (rows < cut)) - ((rows <= freed) & (rows > cut))) * boards.count + each
    places[:, 1:-1] = places.reshape(len(places), -1).take(source + boards.count, axis=1)
    boards.taken[1:-1] = boards.taken.reshape(-1, 2).take(source + boards.count, axis=0)
    boards.open = boards.open.reshape(source.size, -1).take(source, axis=0)
    boards.lengths = lengths = lengths.take(source)

    whole, grain = lengths[cut, each].astype(np.int64), boards.task.grain
    part = whole * dice.below(17, whole.shape) // (16 * grain) * grain * (twin != cut)
    lengths[twin, each] = part
    lengths[cut, each] = whole - part
