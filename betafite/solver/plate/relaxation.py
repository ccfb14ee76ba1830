"""What every win must meet, once the order of its phases is forgotten.

A win gives each placement of a shining piece a *stay*, its time in all. A `.` is *shielded* if a frisket ever covers it
or salt ever reaches it. More is granted than the rules give: a shielded cell may take any light, no `#` loses by a
frisket or salt, and on open glass any wedge is shaded whenever that would suit a piece. A piece that already lies
there costs no lay, however often it is lifted, and what it shields stays shielded.
"""

from collections.abc import Sequence, Set

import numpy as np

from betafite.solver.plate.problem import MEDIUM, WEAK, Bools, Ints, PlateProblem, shapes
from betafite.solver.plate.simplex import Reals
from components.plate import Piece
from components.tables import CELLS, FRISKETS, SHINING, WEDGES, PieceKind
from systems.exposure import light_of


class Relaxation:
    """An integer program. Its variables are the stays, then a 0 or 1 for each shining piece, shield and `.` cell."""

    def __init__(self, problem: PlateProblem, is_open: bool) -> None:
        unit = problem.time_unit
        self.night, self.dose, self.lays = problem.night // unit, problem.dose // unit, problem.lays
        missed, clear = problem.wanted & (problem.start > 0), ~problem.wanted
        self.pieces, light = list[Piece](), np.zeros((0, CELLS), np.int64)
        for every in (shapes(kind) for kind in SHINING if kind in problem.tray):
            useful = np.flatnonzero(every.within(problem.flawless) & every.light[:, missed].any(axis=1))
            self.pieces += [every.pieces[each] for each in useful]
            light = np.vstack([light, every.light[useful] * unit])

        shields = _shields(problem)
        longest = _longest_stays(problem, self.pieces, light, shields, min(self.night, self.dose))
        if not (is_open or problem.bleaches):
            longest = np.minimum(longest, _longest_masked(problem, self.pieces, light)[:, None])
        # Shade may keep a piece's light from a `.`, but then it keeps it from the whole wedge.
        together = np.equal.outer(WEDGES, WEDGES) | (not is_open)
        most = (light * np.where(together[None], longest[:, None, :], longest.max(initial=0)).min(axis=2))[:, missed]
        most = np.minimum(most, problem.start[missed])
        stays = (-(-most // light[:, missed].clip(min=1))).max(axis=1, initial=0)
        kept = np.flatnonzero(stays > 0)
        self.pieces, light = [self.pieces[each] for each in kept], light[kept]
        self._most, self._light, self._need = 1.0 * most[kept].T, 1.0 * light[:, missed].T, problem.start[missed]

        at_risk = clear & ((problem.start > 0) | ((stays[kept] @ light > -problem.start) & (not is_open)))
        at_risk &= ~_shielded_now(problem)
        self._fog, self._room = 1.0 * light[:, at_risk].T * (not is_open), -1.0 * problem.start[at_risk]
        self._shields = _largest(shields[:, at_risk])
        count, first_cell = len(kept), 2 * len(kept) + len(self._shields)
        self.stay, self.laid = slice(count), slice(count, 2 * count)
        self.shield, self.shielded = slice(2 * count, first_cell), slice(first_cell, None)
        self.high: Reals = np.r_[stays[kept], np.ones(first_cell - count), self._shields.any(axis=0)]
        self.unpaid = np.array([piece not in problem.lying for piece in self.pieces], np.bool_)
        """Whether each shining piece takes a lay."""
        self._numbers = {piece: number for number, piece in enumerate(self.pieces)}
        self._fixed = self._fixed_rows(problem)

    def narrow(self, low: Reals, high: Reals) -> bool:
        """Narrows the bounds in place, by one demand at a time. False if one can't be met."""
        stay, laid, shielded = self.stay, self.laid, self.shielded
        for _ in range(2):
            low[laid] = np.maximum(low[laid], low[stay] > 0)
            low[stay] = np.maximum(low[stay], low[laid])
            room = self._room - self._fog @ low[stay]
            low[shielded] = np.maximum(low[shielded], room < 0)
            bare = high[shielded] == 0
            more = np.floor((room[bare, None] + 0.5) / self._fog[bare].clip(min=1e-9))
            more = more.min(axis=0, initial=self.dose - low[stay].sum())
            high[stay] = np.minimum(high[stay] * high[laid], low[stay] + more)
            high[laid] = np.minimum(high[laid], high[stay] > 0)
            most = np.minimum(self._most, self._light * high[stay])
            spare = most.sum(axis=1) - self._need
            if (low > high).any() or (spare < 0).any():
                return False
            least = np.ceil((most - spare[:, None]) / self._light.clip(min=1)).max(axis=0, initial=0)
            low[stay] = np.maximum(low[stay], least)
        return True

    def rows(self, low: Reals, high: Reals, point: Reals) -> tuple[Reals, Reals]:
        """Rows that hold for all whole points within the bounds, in the forms that are hardest on this one."""
        parts = [
            self._fixed,
            self._stays(high, point),
            self._darkening(low, high, point),
            *self._fogging(low, high, point),
        ]
        return np.vstack([rows for rows, _ in parts]), np.concatenate([limits for _, limits in parts])

    def sharing(self, groups: Sequence[tuple[Set[Piece], int]]) -> tuple[Reals, Reals]:
        """The stays of each set of pieces add up to at most so many nights."""
        rows = self._blank(len(groups))
        for row, (pieces, _) in zip(rows, groups, strict=True):
            row[[self._numbers[piece] for piece in pieces]] = -1
        return rows, np.array([-1.0 * nights * self.night for _, nights in groups])

    def _blank(self, count: int) -> Reals:
        return np.zeros((count, len(self.high)))

    def _fixed_rows(self, problem: PlateProblem) -> tuple[Reals, Reals]:
        """The lays, the dose and the tray; a cell holds one piece at a time; and a shielded cell has a shield."""
        kinds = [({each for each in self.pieces if each.kind is kind}, count) for kind, count in problem.tray.items()]
        holders = [({each for each in self.pieces if cell in each.cells}, 1) for cell in range(CELLS)]
        times, nights = self.sharing([each for each in kinds + holders if len(each[0]) > 1])
        budgets, cells = self._blank(2), self._blank(len(self._room))
        budgets[0, self.laid] = -1.0 * self.unpaid
        budgets[0, self.shield] = budgets[1, self.stay] = -1
        cells[:, self.shield], cells[:, self.shielded] = self._shields.T, -np.eye(len(cells))
        return np.vstack([budgets, times, cells]), np.r_[-self.lays, -self.dose, nights, np.zeros(len(cells))]

    def _stays(self, high: Reals, point: Reals) -> tuple[Reals, Reals]:
        """A piece that stays is laid."""
        pieces = np.flatnonzero(point[self.stay] > high[self.stay] * point[self.laid])
        rows, each = self._blank(len(pieces)), np.arange(len(pieces))
        rows[each, pieces], rows[each, pieces + len(self.pieces)] = -1, high[pieces]
        return rows, np.zeros(len(rows))

    def _darkening(self, low: Reals, high: Reals, point: Reals) -> tuple[Reals, Reals]:
        """A `#` gets what the least stays leave it short of. One lay counts for no more than that, however long."""
        sure = np.minimum(self._most, self._light * low[self.stay])
        need = (self._need - sure.sum(axis=1)).clip(min=0)
        most = np.minimum(np.minimum(self._most, self._light * high[self.stay]) - sure, need[:, None])
        rate = np.minimum(self._light, most)
        by_lay = most * point[self.laid] < rate * (point - low)[self.stay]
        rows = self._blank(len(need))
        rows[:, self.stay], rows[:, self.laid] = rate * ~by_lay, most * by_lay
        return rows, need + rows[:, self.stay] @ low[self.stay]

    def _fogging(self, low: Reals, high: Reals, point: Reals) -> list[tuple[Reals, Reals]]:
        """A `.` has room for so much light unless it is shielded: from any set of pieces, and from each by itself."""
        stay, cells = self.stay, np.flatnonzero(low[self.shielded] == 0)
        fog, columns = self._fog[cells], self.shielded.start + cells
        room, span, more = (self._room[cells] - fog @ low[stay]).clip(min=0), (high - low)[stay], (point - low)[stay]
        counted = fog * (more >= span * point[columns, None])
        counted[high[columns] == 0] = fog[high[columns] == 0]
        sets = self._blank(len(cells))
        sets[:, stay] = -counted
        sets[np.arange(len(cells)), columns] = (counted @ span - room).clip(min=0) * high[columns]

        safe = np.minimum(span, room[:, None] // fog.clip(min=1e-9) + (fog == 0) * span)
        cell, piece = np.nonzero(more > safe * point[self.laid] + (span - safe) * point[columns, None] + 1e-6)
        alone, each = self._blank(len(cell)), np.arange(len(cell))
        alone[each, piece], alone[each, piece + len(self.pieces)] = -1, safe[cell, piece]
        alone[each, columns[cell]] = (span - safe)[cell, piece]
        return [(sets, -room - counted @ low[stay]), (alone, -low[piece])]


def _shields(problem: PlateProblem) -> Bools:
    """For each placement of a frisket or salt, the cells that it shields."""
    found = [np.zeros((0, CELLS), np.bool_)]
    for kind in problem.tray.keys() - set(SHINING):
        every = shapes(kind)
        found.append((every.light != 0 if kind is PieceKind.SALT else every.covers)[every.within(problem.flawless)])
    return np.vstack(found)


def _shielded_now(problem: PlateProblem) -> Bools:
    cells = np.zeros(CELLS, np.bool_)
    for piece in (each for each in problem.lying if each.kind not in SHINING):
        cells[list(light_of(piece) if piece.kind is PieceKind.SALT else piece.cells)] = True
    return cells


def _longest_stays(problem: PlateProblem, pieces: list[Piece], light: Ints, shields: Bools, longest: int) -> Ints:
    """For each piece and cell, the longest stay that need not spoil the cell. No frisket covers a piece's own cell."""
    bare = np.tile(~problem.wanted & ~shields.any(axis=0), (len(pieces), 1))
    for row, piece in enumerate(pieces if not problem.bleaches else ()):
        bare[row, list(piece.cells)] = ~problem.wanted[list(piece.cells)]
    return np.where(bare & (light > 0), (-problem.start // light.clip(min=1)).clip(0, longest), longest)


def _longest_masked(problem: PlateProblem, pieces: list[Piece], light: Ints) -> Ints:
    """For each piece, the longest stay for which all the friskets at once could save its most exposed `.` cells."""
    longest = np.full(len(pieces), problem.night)
    for row, piece in enumerate(pieces):
        for least in (WEAK, MEDIUM):
            cells, at_once = ~problem.wanted & (light[row] >= least * problem.time_unit), 0
            for kind in problem.tray.keys() & FRISKETS:
                covers = shapes(kind).covers
                beside = covers[~covers[:, piece.cells].any(axis=1)]
                at_once += problem.tray[kind] * beside[:, cells].sum(axis=1).max()
            if (bare := cells.sum() - at_once) > 0:
                longest[row] = min(longest[row], (-problem.start[cells] // light[row, cells]).clip(min=0).sum() // bare)
    return longest


def _largest(sets: Bools) -> Bools:
    """Those that are not empty, and not part of another."""
    sets = np.unique(sets[sets.any(axis=1)], axis=0)
    return np.asarray(sets[(sets[:, None] <= sets[None]).all(axis=2).sum(axis=1) == 1])
