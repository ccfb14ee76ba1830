"""A piece's body: its meshes, and the state that they show. Each function here returns a new one."""

from functools import lru_cache

from msgspec.structs import replace

from components.data import Data
from components.tables import AUTOMATA, BLIGHT, FULL_WINDING, SHAPES, Fitting, PieceKind, full_crust
from render.gl.layers import Part
from render.gl.mesh import Mesh, Pose
from render.stage.models import automata, blight, pieces
from render.stage.models.fittings import worn


class Body(Data):
    kind: str
    seed: int
    shell: Mesh
    """An automaton's torso, a blight's crust, or the whole of a piece for the plate."""
    glow: Mesh | None = None
    """What glows: the gauge, or the bloom."""
    winding: int = 0
    frozen: float = 0
    fittings: tuple[Fitting, ...] = ()


@lru_cache(maxsize=256)
def build_body(kind: str, seed: int = 0, fittings: tuple[Fitting, ...] = ()) -> Body:
    """Builds the model of any automaton, blight or piece, at full strength. The seed makes each blight its own."""
    if kind in AUTOMATA:
        return refresh_winding(Body(kind, seed, automata.model_of(kind).fixed, fittings=fittings), FULL_WINDING)
    if kind in BLIGHT:
        crust = full_crust(kind)
        return Body(kind, seed, blight.crust_mesh(kind, crust, seed), blight.bloom_mesh(kind, crust))
    return Body(kind, seed, pieces.piece_mesh(PieceKind(kind), SHAPES[PieceKind(kind)]))


def refresh_winding(body: Body, winding: int) -> Body:
    """Lights that many of an automaton's six coils, from the bottom. The rest go dark and shrink."""
    return replace(body, winding=winding, glow=automata.gauge(0 if body.frozen == 1 else winding))


def refresh_rust(body: Body, crust: int) -> Body:
    """Shrinks a blight to the crust that it has left."""
    shell, bloom = blight.crust_mesh(body.kind, crust, body.seed), blight.bloom_mesh(body.kind, crust)
    return replace(body, shell=shell, glow=bloom)


def apply_frozen(body: Body, frozen: float) -> Body:
    """Turns the seized look on (1), off (0) or part of the way: dull oxide, slumped, with every coil out."""
    return refresh_winding(replace(body, frozen=float(frozen)), body.winding)


def parts_of(
    body: Body, pose: Pose, flash: float = 0, swing: float = 0, idle: float = 0, bearing: float = 0
) -> tuple[Part, ...]:
    """A body ready to draw. `swing` and `idle` run from 0 to 1, and `bearing` is the camera's."""
    tone = (body.frozen, flash, 0, 0)
    meshes = (body.shell, body.glow) if body.glow else (body.shell,)
    if body.kind not in AUTOMATA:
        return tuple(Part(mesh, (pose,), tone) for mesh in meshes)
    model, slump = automata.model_of(body.kind), body.frozen
    seen = (pose.turn - bearing) % 360
    # It slumps across the line of sight, where the slump shows most and hides least.
    slumped = (
        pose._replace(turn=bearing),
        Pose(x=0.06 * slump, z=-0.24 * slump, pitch=-4 * slump, roll=-15 * slump),
        Pose(turn=seen),
    )
    upper = slumped if slump else (pose,)
    # During an act the tool turns back from the camera, to point at its target.
    twist = Pose(turn=((model.tool_heading(seen) - seen + 180) % 360 - 180) * (1 - min(1, 5 * swing, 5 - 5 * swing)))
    tool = model.pose(automata.Motion(swing, 0 if slump else idle, seen + twist.turn))
    return (
        Part(model.tool, (*upper, twist, tool), tone),
        *(Part(mesh, upper, tone) for mesh in meshes),
        Part(automata.base(), (pose,), tone),
        *([Part(worn(body.fittings), (*upper, Pose(turn=-seen)), tone)] if body.fittings else []),
    )
