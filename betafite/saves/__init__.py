"""The player's files: games, medals, settings and the editor's draft. docs/saves.md has the layout and the policy."""

from betafite.saves.store import SaveStore

__all__ = ["SaveStore"]
