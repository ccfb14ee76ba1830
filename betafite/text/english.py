"""Phrases that the rules, the hints and the window all use, so that each thing is said one way."""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def whereabouts(place: tuple[int, int]) -> str:
    ring, sector = place
    return f"ring {ring}, sector {sector}"


def way_round(by: int) -> str:
    return "clockwise" if by > 0 else "anticlockwise"
