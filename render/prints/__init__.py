"""A level's print: a photogram of its picture, or of its machine."""

from render.prints.paper import ASPECT
from render.prints.picture import STAGES, print_picture, target_picture

__all__ = ["ASPECT", "STAGES", "print_picture", "target_picture"]
