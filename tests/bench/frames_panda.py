"""Panda3D drawing the frames that a stage drew: the same merged meshes, shaders and lights, on the same renderer.

It keeps a scene graph, and is handed each frame's matrices ready made, so it is timed for drawing alone.
"""

import sys
from collections import Counter
from functools import cache
from time import perf_counter

from panda3d import core
from pyglet import gl

from render.gl.device import shader_source

COLUMNS = (("vertex", 3), ("normal", 3), ("colour", 4), ("finish", 3))


@cache
def _pipe():
    core.load_prc_file_data("", "gl-version 3 3\nsync-video false\nnotify-level error")
    module = "p3headlessgl" if sys.platform == "linux" else "pandagl"
    return core.GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)


def _matrix(matrix):
    return core.LMatrix4f(*matrix.T.ravel())


def _shader(name):
    vertex = shader_source(f"{'metal' if name == 'metal' else 'flat'}.vert")
    vertex = vertex.replace("in vec3 point;", "in vec3 p3d_Vertex;\n#define point p3d_Vertex")
    return core.Shader.make(core.Shader.SL_GLSL, vertex, shader_source(f"{name}.frag"))


def _geom(mesh):
    columns = core.GeomVertexArrayFormat()
    for name, count in COLUMNS:
        columns.add_column(
            name, count, core.Geom.NT_float32, core.Geom.C_point if name == "vertex" else core.Geom.C_other
        )
    data = core.GeomVertexData("", core.GeomVertexFormat.register_format(columns), core.Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(mesh.vertices)
    triangles = core.GeomTriangles(core.Geom.UH_static)
    triangles.set_index_type(core.Geom.NT_uint32)
    triangles.modify_vertices().modify_handle().copy_data_from(mesh.triangles)
    geom = core.Geom(data)
    geom.add_primitive(triangles)
    return geom


class Panda:
    def __init__(self, size, samples):
        wanted = core.FrameBufferProperties()
        wanted.set_rgba_bits(8, 8, 8, 8)
        wanted.set_depth_bits(24)
        wanted.set_multisamples(samples)
        self.size, self.engine = size, core.GraphicsEngine.get_global_ptr()
        flags = core.GraphicsPipe.BF_refuse_window
        self.buffer = self.engine.make_output(_pipe(), "", 0, wanted, core.WindowProperties.size(*size), flags)
        self.buffer.set_clear_color_active(True)
        self.buffer.set_clear_depth_active(True)
        self.buffer.set_clear_color((0, 0, 0, 1))
        self.root = core.NodePath("root")
        self.root.node().set_bounds(core.OmniBoundingVolume())
        self.root.node().set_final(True)
        self.root.set_antialias(core.AntialiasAttrib.M_multisample if samples else core.AntialiasAttrib.M_none)
        self.buffer.make_display_region().set_camera(self.root.attach_new_node(core.Camera("camera")))
        self._shaders = {name: _shader(name) for name in ("metal", "paint", "shadow", "emulsion")}
        self._nodes, self._shown = {}, {}

    def draw(self, view, layers):
        """Returns the seconds that it took."""
        wanted, copies = {}, Counter()
        for layer in layers:
            for part in layer.parts:
                copies[part.mesh, layer.shader] += 1
                key = part.mesh, layer.shader, copies[part.mesh, layer.shader]
                if key not in self._nodes:
                    self._nodes[key] = self._node(part.mesh, layer.shader)
                wanted[key] = len(wanted), _matrix(view.to_world(part, layer.shader)), core.Vec4(*part.tone)
        width, height = view.size
        to_clip = [[2 / width, 0, 0, -1], [0, -2 / height, 0, 1], [0, 0, 1, 0], [0, 0, 0, 1]] @ view.to_pixels
        to_eye, to_clip = _matrix(view.to_eye), _matrix(to_clip)
        changed = [(key, state) for key, state in wanted.items() if self._shown.get(key) != state]

        started = perf_counter()
        self.root.set_shader_inputs(to_eye=to_eye, to_clip=to_clip)
        for key in self._shown.keys() - wanted.keys():
            self._nodes[key].detach_node()
        for key, (order, to_world, tone) in changed:
            node = self._nodes[key]
            node.reparent_to(self.root)
            node.set_bin("fixed", order)
            node.set_shader_inputs(to_world=to_world, tone=tone)
        self.engine.render_frame()
        gl.glFinish()
        self._shown = wanted
        return perf_counter() - started

    def close(self):
        self.engine.remove_window(self.buffer)

    def _node(self, mesh, shader):
        node = core.NodePath(core.GeomNode(""))
        node.node().add_geom(_geom(mesh))
        node.set_shader(self._shaders[shader])
        if shader != "metal":
            blend = core.ColorBlendAttrib
            if shader != "shadow":
                node.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
            node.set_depth_test(False)
            node.set_depth_write(False)
            node.set_two_sided(shader != "shadow")
        return node
