"""Unsaved work that is not on the desk. It is stored with the desk's own, a line of JSON to each."""

import msgspec

from plates.drafts.work import Unsaved


class Drawer:
    def __init__(self, stored: bytes | None) -> None:
        self.works: list[Unsaved] = []
        """The latest first."""
        self._unread: list[bytes] = []
        """Lines from a later version, perhaps, which are kept as they are."""
        for line in (stored or b"").splitlines():
            try:
                self.works.append(msgspec.json.decode(line, type=Unsaved))
            except (msgspec.DecodeError, UnicodeDecodeError):
                self._unread.append(line)

    def stored(self, on_desk: Unsaved | None) -> bytes | None:
        lines = [msgspec.json.encode(each) for each in (on_desk, *self.works) if each]
        return b"\n".join(lines + self._unread) or None
