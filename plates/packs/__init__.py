"""Packs: a folder or a zip of levels, with an optional `pack.toml`."""

from plates.packs.pack import (
    Pack,
    checked,
    is_manifest,
    is_pack,
    listed_pack,
    pack_files,
    pack_zip,
    read_pack,
    unzipped,
)

__all__ = [
    "Pack",
    "checked",
    "is_manifest",
    "is_pack",
    "listed_pack",
    "pack_files",
    "pack_zip",
    "read_pack",
    "unzipped",
]
