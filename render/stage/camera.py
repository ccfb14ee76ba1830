"""The camera, which orbits its subject and frames the whole of it unless it is zoomed in."""

from math import cos, exp, radians, sin
from typing import NamedTuple

import numpy as np

from render.gl.layers import View
from render.gl.mesh import Array, Pose

LOWEST, HIGHEST = 25, 90
FURTHEST, NEAREST = 0.7, 2.0
ZOOM_STEP = 1.1
EASE_PER_S = 22
DISTANCE = 6.5
"""In radii of the subject. The further off, the less the far pieces shrink."""


class Aim(NamedTuple):
    """Where the camera looks from."""

    bearing: float
    """What is at the top of the picture, in degrees clockwise from 12 o'clock."""
    elevation: float
    zoom: float = 1

    def facing(self, x: float, y: float, z: float = 0) -> Pose:
        """The pose in which a flat shape at this point faces the camera."""
        return Pose(x, y, z, self.bearing, self.elevation - 90)

    def toward(self, x: float, y: float, nearer: float, right: float = 0) -> tuple[float, float]:
        """The spot on the floor that is so much nearer the camera than this one, and so much to its right."""
        across, up = sin(radians(self.bearing)), cos(radians(self.bearing))
        return x - nearer * across + right * up, y - nearer * up - right * across

    def seen(self, x: float, y: float) -> tuple[float, float]:
        """How far a spot on the floor is to the right of the hub, and how far beyond it."""
        bearing = radians(self.bearing)
        return x * cos(bearing) - y * sin(bearing), round(x * sin(bearing) + y * cos(bearing), 6)


class Camera:
    def __init__(self, subject: Array, elevation: float, distance: float = DISTANCE) -> None:
        """`subject` holds the points that must be in the picture."""
        self._subject, self._distance = subject, distance
        self._home = self._goal = self.aim = Aim(0, elevation)
        self._usual_elevation = elevation
        self.flat = False
        self._view: tuple[Aim, View] | None = None

    @property
    def moving(self) -> bool:
        return self.aim != self._goal

    def look_down(self, flat: bool) -> None:
        """In the plan view it looks straight down, and does not tilt. Before its first picture it starts there."""
        if flat != self.flat:
            self.flat, self._home = flat, Aim(0, HIGHEST if flat else self._usual_elevation)
            self._goal = self._goal._replace(elevation=self._home.elevation)
            self.aim = self.aim if self._view else self._goal

    def orbit(self, degrees_round: float, degrees_up: float) -> None:
        bearing, elevation, zoom = self._goal
        tilted = HIGHEST if self.flat else min(HIGHEST, max(LOWEST, elevation + degrees_up))
        self._goal = Aim(bearing + degrees_round, tilted, zoom)

    def zoom(self, steps: float) -> None:
        zoom = self._goal.zoom * ZOOM_STEP ** min(20, max(-20, steps))
        self._goal = self._goal._replace(zoom=min(NEAREST, max(FURTHEST, zoom)))

    def pull_back(self) -> None:
        """Zooms out, if need be, until the whole subject is in the picture."""
        self._goal = self._goal._replace(zoom=min(self._goal.zoom, self._home.zoom))

    def settle(self, degrees: float) -> None:
        """Goes on to the nearest bearing that is a multiple of `degrees`."""
        self._goal = self._goal._replace(bearing=round(self._goal.bearing / degrees) * degrees)

    def home(self) -> None:
        """Goes back by the shorter way round."""
        self.aim = self.aim._replace(bearing=(self.aim.bearing + 180) % 360 - 180)
        self._goal = self._home

    def advance(self, dt: float) -> None:
        left = exp(-EASE_PER_S * dt)
        bearing, elevation, zoom = (left * (now - goal) for now, goal in zip(self.aim, self._goal, strict=True))
        if max(abs(bearing), abs(elevation), 60 * abs(zoom)) < 0.05:
            self.aim = self._goal
        else:
            self.aim = Aim(self._goal.bearing + bearing, self._goal.elevation + elevation, self._goal.zoom + zoom)

    def view(self, size: tuple[int, int]) -> View:
        """The same object for as long as nothing changes."""
        if self._view is None or self._view[0] != self.aim or self._view[1].size != size:
            self._view = self.aim, self._fitted(size)
        return self._view[1]

    def _fitted(self, size: tuple[int, int]) -> View:
        bearing, elevation = radians(self.aim.bearing), radians(self.aim.elevation)
        right, ahead = np.array([cos(bearing), -sin(bearing), 0]), np.array([sin(bearing), cos(bearing), 0])
        up = ahead * sin(elevation) + (0, 0, cos(elevation))
        distance = self._distance * float(np.linalg.norm(self._subject, axis=1).max())
        to_eye = np.eye(4)
        to_eye[:3, :3], to_eye[2, 3] = (right, up, np.cross(right, up)), -distance

        seen = self._subject @ to_eye[:3, :3].T + to_eye[:3, 3]
        slopes = seen[:, :2] / -seen[:, 2:] * (1, -1)
        low, high = slopes.min(0), slopes.max(0)
        focal = float((size / (high - low)).min()) * self.aim.zoom
        x, y = np.divide(size, 2) - focal * (low + high) / 2
        near, far = distance * 0.2, distance * 3
        depth = [0, 0, (near + far) / (near - far), 2 * near * far / (near - far)]
        lens = np.array([[focal, 0, -x, 0], [0, -focal, -y, 0], depth, [0, 0, -1, 0]])
        outline_width = min(3, max(1, focal / distance / 52))
        return View(size, to_eye, lens @ to_eye, outline_width, (self.aim.elevation, self.aim.zoom))
