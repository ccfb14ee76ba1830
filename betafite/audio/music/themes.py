"""The themes, by the numbers of `cues`. Each key holds D major pentatonic, so the tuned effects agree with it."""

from betafite.audio.music.notation import Theme

# fmt: off
THEMES = (
    # A low bow that leans on the semitone above its tonic.
    Theme("B phrygian", 4, 2, "viol", "harp", octave=-1, lift=-1,
          tune="B: B4 c2 B2 | C: G6 z2 | A: A4 c2 e2 | B: d2 c2 B4 |"
               "E: B4 c2 B2 | C: e6 d2 | A: c4 A2 c2 | B: B6 z2",
          middle="G: d4 g4 | C: e6 z2 | A: e2 d2 c2 A2 | C: c6 z2"),
    # Weights that sink, and are wound up again.
    Theme("E aeolian", 3, 2, "harp", "viol", lift=-1,
          tune="E: B3 A G2 | C: E4 z2 | A: c3 B A2 | B: F4 z2 |"
               "C: e3 d c2 | G: B2 G2 B2 | D: A3 G F2 | E: E4 z2",
          middle="A: E2 A2 c2 | D: d4 A2 | G: B2 d2 g2 | B: f4 z2"),
    # Two taps of a small hammer.
    Theme("G ionian", 4, 2, "marimba", "pipe",
          tune="G: G G z2 d2 B2 | C: c c z2 E4 | A: A A z2 e2 c2 | D: d2 A2 F2 z2 |"
               "E: G G z2 B2 e2 | C: e e z2 c2 G2 | D: A2 d2 F2 A2 | G: G4 z4",
          middle="E: e3 d B4 | B: d3 B F4 | C: E2 G2 c2 e2 | D: d6 z2"),
    # A pendulum, which swings a fifth.
    Theme("A dorian", 4, 3, "celesta", "viol",
          tune="A: A3 e3 A3 e2 d | D: f6 d3 z3 | G: G3 d3 G3 d2 c | E: e6 B3 z3 |"
               "C: c3 g3 c3 g2 f | D: a6 f3 d3 | E: e3 B3 G3 B3 | A: A9 z3",
          middle="C: e5 d c6 | G: d5 c B6 | D: A3 d3 f3 a3 | E: g6 e3 z3"),
    # A waltz for an empty room.
    Theme("F# aeolian", 3, 2, "music box", "viol",
          tune="F: c3 A c2 | D: f4 d2 | E: B3 G B2 | A: e4 z2 |"
               "B: d3 B d2 | F: a3 g f2 | C: e2 c2 G2 | F: F4 z2",
          middle="D: d2 A2 d2 | A: e4 c2 | B: B2 d2 f2 | C: g4 z2"),
    # Wheels of unequal size, five to the bar.
    Theme("E dorian", 5, 2, "dulcimer", "pipe",
          tune="E: E F G2 B2 G4 | A: A B c2 e2 z4 | G: d c B2 G2 B4 | D: A6 z4 |"
               "E: E F G2 B2 e4 | B: f e d2 B2 z4 | A: c2 e2 c2 A2 F2 | E: E6 z4",
          middle="G: g4 f2 d4 | A: e4 d2 c4 | B: d4 c2 B4 | A: c6 z4"),
    # The escapement: tick, tock, and a catch.
    Theme("A mixolydian", 3, 2, "harp", "celesta", lift=1,
          tune="A: e z A z e2 | G: d z G z d2 | D: f3 e d2 | A: c2 A2 z2 |"
               "A: e z A z a2 | E: g3 f e2 | G: d2 B2 G2 | A: A4 z2",
          middle="B: B3 c d2 | F: c4 A2 | G: B3 d g2 | D: f4 z2"),
    # Moonlight through the dial, in long notes.
    Theme("C lydian", 4, 2, "glass", "harp", lift=2,
          tune="C: e4 g4 | D: f6 a2 | C: g4 e2 c2 | D: d6 z2 |"
               "E: e4 b4 | G: b4 a2 g2 | D: f4 d4 | C: e6 z2",
          middle="A: c4 e4 | E: B6 G2 | B: B4 d4 | D: A6 z2"),
    # Changes rung on a few bells.
    Theme("E mixolydian", 4, 2, "bell", "viol",
          tune="E: e2 B2 G2 B2 | D: d2 A2 F4 | A: c2 e2 A2 c2 | E: B6 z2 |"
               "C: e2 G2 c2 e2 | B: f2 d2 B4 | D: A2 d2 F2 A2 | E: E6 z2",
          middle="A: A4 c4 | F: f4 c4 | D: d4 f4 | B: B6 z2"),
    # Wind in the rafters: a held note and a shiver.
    Theme("F# phrygian", 5, 2, "pipe", "dulcimer", lift=1,
          tune="F: c6 d c A2 | G: B6 z4 | E: B6 c B G2 | F: A4 F4 z2 |"
               "B: f6 g f d2 | E: e4 g2 B4 | G: d4 B2 G4 | F: F6 z4",
          middle="D: A2 d2 f6 | G: g6 d2 z2 | E: G2 B2 e6 | G: d6 z4"),
    # The last stair, each flight higher.
    Theme("B dorian", 3, 3, "viol", "music box", lift=2,
          tune="B: B2 c d3 f3 | E: g6 e3 | A: c2 d e3 a3 | F: f6 z3 |"
               "D: d2 e f3 a3 | E: b6 g3 | A: a3 e3 c3 | B: B6 z3",
          middle="D: a5 g f3 | A: e6 c3 | E: g5 f e3 | F: c6 z3"),
    # The lantern: a leap, and the raised fourth.
    Theme("D lydian", 4, 2, "music box", "glass", octave=1, lift=4,
          tune="D: D2 A4 G F | E: G6 E2 | F: F2 c4 B A | E: B6 z2 |"
               "B: d4 c2 B2 | A: A2 E2 c4 | E: B4 G2 E2 | D: D6 z2",
          middle="B: F4 B4 | F: A6 F2 | A: E4 A4 | E: G6 z2"),
    # The menus: the keeper's tune.
    Theme("B aeolian", 3, 2, "music box", "harp",
          tune="B: F2 B2 c2 | G: d4 B2 | A: e3 d c2 | F: A4 z2 |"
               "G: G2 B2 d2 | E: g3 f e2 | F: c2 A2 c2 | B: B4 z2",
          middle="D: f4 a2 | A: e4 c2 | E: e2 B2 G2 | F: F4 z2"),
    # The Long Night: a far bell, over minor chords.
    Theme("D mixolydian", 5, 2, "bell", "glass", lift=-1,
          tune="D: D4 A6 | A: c4 B2 A4 | E: G4 E6 | B: F6 z4 |"
               "C: E4 c6 | A: e4 d2 c4 | E: B4 G2 E4 | D: D6 z4",
          middle="B: d4 B2 F4 | E: G6 B4 | A: c4 A2 E4 | C: G6 z4"),
    # The ending: the keeper's tune, broad and in the major.
    Theme("D ionian", 4, 2, "viol", "bell", lift=1,
          tune="D: A4 d2 e2 | B: f6 d2 | G: g3 f d4 | A: e6 z2 |"
               "G: B4 d2 g2 | D: a4 g2 f2 | A: e4 c2 e2 | D: d6 z2",
          middle="B: b4 a2 f2 | G: g6 d2 | E: e2 g2 b4 | A: a6 z2"),
)
# fmt: on
