"""The solver for Escapement and Vigil: a beam search, run again at ever greater widths until it wins.

The beam keeps the best few positions from one tick to the next. Within a tick it adds one automaton's orders at a
time, and scores each by playing the real tick. In Vigil the plate solver supplies schedules, a planner varies them
into a graph of plate states, and the beam chooses its way through that graph too, paying winding for each lay.
"""
