"""The core of the scene format (docs/scene.md), read without any of the product's code.

Covers cubes, inline meshes, spin, hold and speed steps, and a camera with a stated distance; refuses the rest.
"""
from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml
from PIL import Image, ImageColor, ImageOps

FACE_ORDER = ["front", "right", "back", "left", "top", "bottom"]
# For a cube of side 2, seen from outside: the picture's top-left corner, its right, its down.
FACE_FRAMES = {
    "front": ((-1, 1, 1), (2, 0, 0), (0, -2, 0)),
    "right": ((1, 1, 1), (0, 0, -2), (0, -2, 0)),
    "back": ((1, 1, -1), (-2, 0, 0), (0, -2, 0)),
    "left": ((-1, 1, -1), (0, 0, 2), (0, -2, 0)),
    "top": ((-1, 1, -1), (2, 0, 0), (0, 0, 2)),
    "bottom": ((-1, -1, 1), (2, 0, 0), (0, 0, -2)),
}
CROSS_CELLS = {"top": (1, 0), "left": (0, 1), "front": (1, 1), "right": (2, 1), "back": (3, 1), "bottom": (1, 2)}
AXES = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}
EASES = {"linear": lambda t: t, "in-out-sine": lambda t: (1 - math.cos(math.pi * t)) / 2}
KNOWN_KEYS = set(
    """canvas width height background fps camera fov distance azimuth elevation objects cube size atlas image layout faces color
    mesh texture vertices position orientation opacity sampler filter wrap mipmap rotation duration axis degrees speed space ease""".split()
    + FACE_ORDER
)


@dataclass
class Patch:
    """A textured parallelogram or triangle: origin + a*edge_a + b*edge_b."""

    origin: np.ndarray
    edge_a: np.ndarray
    edge_b: np.ndarray
    uv: np.ndarray  # rows: at the origin, change along edge_a, change along edge_b
    texels: np.ndarray  # height x width x RGBA, straight alpha
    is_triangle: bool
    filter: str
    wrap: str


def turn(axis, degrees: float) -> np.ndarray:
    x, y, z = np.array(axis, float) / np.linalg.norm(axis)
    k = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    angle = math.radians(degrees)
    return np.eye(3) + math.sin(angle) * k + (1 - math.cos(angle)) * k @ k


def seconds(duration, fps: float) -> float:
    text = str(duration)
    for suffix, scale in (("ms", 1e-3), ("s", 1), ("f", 1 / fps)):
        if text.endswith(suffix):
            return float(text[: -len(suffix)]) * scale
    return float(text)


def refuse_unknown(node) -> None:
    if isinstance(node, dict) and node.keys() - KNOWN_KEYS:
        raise SystemExit(f"the reference does not draw {sorted(node.keys() - KNOWN_KEYS)}")
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
        refuse_unknown(child)


class Scene:
    def __init__(self, path: str | Path):
        self.folder = Path(path).parent
        doc = yaml.safe_load(Path(path).read_text())
        refuse_unknown(doc)
        canvas = doc.get("canvas", {})
        self.width, self.height = canvas.get("width", 512), canvas.get("height", 512)
        colour = canvas.get("background", "transparent")
        self.background = (0, 0, 0, 0) if colour == "transparent" else ImageColor.getcolor(colour, "RGBA")
        self.fps = doc.get("fps", 25)
        self.camera = doc["camera"]
        self.objects = doc["objects"]
        self.patches = [self._patches(obj) for obj in self.objects]
        longest = max(sum(seconds(s["duration"], self.fps) for s in o.get("rotation", [])) for o in self.objects)
        self.frames = max(1, int(seconds(doc.get("duration", longest), self.fps) * self.fps + 0.5))
        for obj, patches in zip(self.objects, self.patches):
            if "filter" not in obj.get("sampler", {}) and any(1 < max(p.texels.shape[:2]) <= 64 for p in patches):
                raise SystemExit("the reference needs sampler.filter stated for pictures this small")

    def _picture(self, name: str) -> np.ndarray:
        return np.asarray(ImageOps.exif_transpose(Image.open(self.folder / name)).convert("RGBA"))

    def _face_pictures(self, cube: dict) -> dict[str, np.ndarray]:
        pictures = {}
        if "atlas" in cube:
            atlas, layout = self._picture(cube["atlas"]["image"]), cube["atlas"]["layout"]
            if layout == "cross":
                columns, rows, cells = 4, 3, CROSS_CELLS
            elif layout == "single":
                columns, rows, cells = 1, 1, dict.fromkeys(FACE_ORDER, (0, 0))
            else:
                columns, rows = map(int, layout.split("x"))
                cells = {f: (i % columns, i // columns) for i, f in enumerate(FACE_ORDER[: columns * rows])}
            h, w = atlas.shape[0] // rows, atlas.shape[1] // columns
            pictures = {f: atlas[r * h : (r + 1) * h, c * w : (c + 1) * w] for f, (c, r) in cells.items()}
        for face, value in cube.get("faces", {}).items():
            if value == "none":
                pictures.pop(face, None)
            elif "color" in value:
                pictures[face] = np.array([[ImageColor.getcolor(value["color"], "RGBA")]], np.uint8)
            else:
                pictures[face] = self._picture(value["image"])
        return pictures

    def _patches(self, obj: dict) -> list[Patch]:
        sampler = obj.get("sampler", {})
        filter_ = sampler.get("filter", "linear")
        if "cube" in obj:
            half = np.broadcast_to(np.array(obj["cube"].get("size", 100), float), 3) / 2
            uv = np.array([[0, 0], [1, 0], [0, 1]], float)
            return [
                Patch(*(np.array(v) * half for v in FACE_FRAMES[face]), uv, texels, False, filter_, "clamp")
                for face, texels in self._face_pictures(obj["cube"]).items()
            ]
        mesh = obj["mesh"]
        vertices, texels = np.array(mesh["vertices"], float), self._picture(mesh["texture"])
        patches = []
        for face in mesh["faces"]:
            for i, j, k in [face] if len(face) == 3 else [(face[0], face[1], face[3]), face[1:]]:
                p, a, b = vertices[i], vertices[j] - vertices[i], vertices[k] - vertices[i]
                uv = np.array([p[3:], a[3:], b[3:]])
                patches.append(Patch(p[:3], a[:3], b[:3], uv, texels, True, filter_, sampler.get("wrap", "repeat")))
        return patches

    def orientation(self, obj: dict, frame: int) -> np.ndarray:
        x, y, z = obj.get("orientation", (0, 0, 0))
        pose = turn(AXES["z"], z) @ turn(AXES["y"], y) @ turn(AXES["x"], x)
        left = frame / self.fps
        for step in obj.get("rotation", []):
            length = seconds(step["duration"], self.fps)
            progress = EASES[step.get("ease", "linear")](min(max(left / length, 0), 1))
            left -= length
            if "speed" in step:
                axis = np.array(step["speed"], float)
                change = turn(axis, np.linalg.norm(axis) * length * progress)
            elif "degrees" in step:
                axis = step.get("axis", "y")
                change = turn(AXES[axis] if isinstance(axis, str) else axis, step["degrees"] * progress)
            else:
                continue
            pose = pose @ change if step.get("space") == "local" else change @ pose
        return pose

    def to_camera(self, obj: dict, frame: int) -> tuple[np.ndarray, np.ndarray]:
        """The rotation and translation into camera space, where the eye looks down -z."""
        view = turn(AXES["x"], self.camera.get("elevation", 0)) @ turn(AXES["y"], -self.camera.get("azimuth", 0))
        offset = view @ np.array(obj.get("position", (0, 0, 0)), float) - (0, 0, self.camera["distance"])
        return view @ self.orientation(obj, frame), offset

    @property
    def tan_half_fov(self) -> float:
        return math.tan(math.radians(self.camera.get("fov", 30)) / 2)
