"""How a hint names a blight: by the letter that the board gives it, its kind and its place."""

from components.position import Position
from components.rust_letters import letters_of


def rust_fields(position: Position, rust: int) -> dict[str, object]:
    """The fields `letter`, `rust` and `place` of a message."""
    letters = letters_of((each.id for each in position.blight), len(position.automata) + 1)
    blight = next(each for each in position.blight if each.id == rust)
    return {"letter": letters[rust], "rust": blight.kind, "place": blight.at}
