"""Seeded damage to a file's bytes, for fuzzing the readers."""

import re

TOKEN = re.compile(rb'"[^"\n]*"|[\w.]+|\S')
ODDITIES = [
    *(b"0", b"-1", b"1.5", b"1e308", b"9" * 30, b"nan", b"inf", b"true", b"null", b"1979-05-27"),
    *(b'""', b'"h11"', b'"crystal"', b'"tick"', b'"\\u001b[2J\\n"', b"[]", b"[[]]", b"{}", b"[1, 2, 3]"),
    *(b"", b"\n", b"\x00", b"\xff", b"[", b'"'),
]


def mangled(dice, data):
    for _ in range(dice.randint(1, 2)):
        tokens = list(TOKEN.finditer(data))
        values = [token for token in tokens if len(token[0]) > 1 or token[0].isdigit()]
        token = dice.choice(values if dice.random() < 0.8 else tokens)
        data = (
            data[: token.start()] + dice.choice([dice.choice(ODDITIES), dice.choice(values)[0]]) + data[token.end() :]
        )
    return data
