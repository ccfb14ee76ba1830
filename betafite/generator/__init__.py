"""New levels, each with its proof. The same words give the same level in any process, on any machine.

It works by generate and test: a level is drawn at random, and kept if the solver wins it and the bots do not.
On open glass the rust is first built round one order of the lays.
Every search here is bounded by work, never by time, so that a seed repeats.
"""

from betafite.generator.levels import DIFFICULTIES, daily, generate

__all__ = ["DIFFICULTIES", "daily", "generate"]
