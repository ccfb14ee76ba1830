"""The digests that name stored folders and files. What they give must never change."""

from hashlib import sha256

import msgspec

from components.level import Level
from plates.files.reading import tidy


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def key_digest(key: str) -> str:
    return digest(key.encode(errors="surrogatepass"))


def version_of(level: Level) -> str:
    """Stands for all that the rules read of a level: not its title, notes or solutions."""
    bare = level.without_solutions()
    return digest(msgspec.json.encode(tidy(msgspec.to_builtins([bare.plate, bare.machine])), order="sorted"))
