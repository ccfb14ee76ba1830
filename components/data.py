"""The base class of every component, command, event and other record."""

from typing import dataclass_transform

from msgspec import Struct, field


# msgspec passes `frozen` on to subclasses, and the decorator tells type checkers so.
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Data(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """A frozen record: a dataclass that is built in C, and that files are checked against.

    Systems replace a component and never change one, so snapshots can share them.
    """
