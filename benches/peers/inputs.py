"""Makes the scenes, experiments and maps that the comparisons run on. All are seeded."""

import json
import math
import random
from pathlib import Path

import numpy as np
from PIL import Image

ASSETS = Path(__file__).resolve().parents[2] / "assets"
AMBIENT = {"kind": "ambient", "color": [0.1, 0.1, 0.13]}
SUN = {"kind": "distant", "color": [0.8, 0.75, 0.65], "direction": [-0.4, -0.8, -0.5]}
SPOT = {"kind": "spot", "color": [0.5, 0.6, 0.9], "position": [3, 5, 3], "direction": [-3, -4, -3], "cutoff": 25, "exponent": 10}
GLOSSY = {"specular": [0.4, 0.4, 0.4], "shininess": 60}


def write_toml(path, **tables):
    """Each keyword is a table, or a list of tables."""

    def text(value):
        if isinstance(value, dict):
            return "{ " + ", ".join(f"{key} = {text(item)}" for key, item in value.items()) + " }"
        return json.dumps(value)

    headed = [(f"[{name}]", one) for name, one in tables.items() if isinstance(one, dict)]
    headed += [(f"[[{name}]]", one) for name, many in tables.items() if isinstance(many, list) for one in many]
    path.write_text("\n".join(head + "".join(f"\n{key} = {text(value)}" for key, value in table.items()) for head, table in headed))
    return path


def write_surface(path, columns, rows, place, repeats=(1, 1)):
    """An OBJ of the surface `place(u, v)`, with normals and texture coordinates."""
    u, v = (grid.ravel() for grid in np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1)))
    at = lambda u, v: np.stack(np.broadcast_arrays(*place(u, v)), axis=1)
    normals = np.cross(at(u + 1e-5, v) - at(u, v), at(u, v + 1e-5) - at(u, v))
    first = (np.arange(rows)[:, None] * (columns + 1) + np.arange(columns)).reshape(-1, 1) + 1
    faces = (first + [0, 1, columns + 2, 0, columns + 2, columns + 1]).reshape(-1, 3)
    with path.open("w") as file:
        np.savetxt(file, at(u, v), "v %.5f %.5f %.5f")
        np.savetxt(file, np.stack([u, v], axis=1) * repeats, "vt %.5f %.5f")
        np.savetxt(file, normals / np.linalg.norm(normals, axis=1, keepdims=True), "vn %.4f %.4f %.4f")
        np.savetxt(file, faces.repeat(3, axis=1), "f" + " %d/%d/%d" * 3)


def write_parts(folder):
    tau = 2 * math.pi
    ring = lambda u, v: 1 + 0.4 * np.cos(tau * v)
    torus = lambda u, v: (ring(u, v) * np.sin(tau * u), 0.4 * np.sin(tau * v), ring(u, v) * np.cos(tau * u))
    hills = lambda u, v: (400 * u - 200, 2 * np.sin(70 * u) * np.cos(53 * v) + 0.3 * np.sin(400 * (u + v)), 200 - 400 * v)
    write_surface(folder / "ring.obj", 8, 4, torus)
    write_surface(folder / "torus.obj", 700, 350, torus, (4, 2))
    write_surface(folder / "hills.obj", 400, 400, hills, (60, 60))
    write_surface(folder / "card.obj", 1, 1, lambda u, v: (2 * u - 1, 2 * v - 1, 0))
    write_surface(folder / "tube.obj", 4000, 1, lambda u, v: (np.sin(tau * u), 7 * v - 3.5, np.cos(tau * u)))
    write_surface(folder / "tunnel.obj", 24, 20, lambda u, v: (3 * np.sin(tau * u), 3 * np.cos(tau * u), 60 * v - 50), (6, 18))
    lines = (ASSETS / "teapot.obj").read_text().splitlines(keepends=True)
    (folder / "teapot.obj").write_text("".join(line for line in lines if "mtl" not in line))
    (folder / "teapot.png").write_bytes((ASSETS / "teapot.png").read_bytes())
    for name, (width, height) in {"weave": (512, 512), "large": (4096, 4096), "strip": (3000, 200)}.items():
        x, y = np.meshgrid(np.arange(width), np.arange(height))
        waves = [np.sin(x / period + 2 * np.sin(y / (period + 3))) for period in (5, 17, 41)]
        Image.fromarray((150 + 90 * np.stack(waves, axis=2)).astype("u1")).save(folder / f"{name}.png", compress_level=1)


def scenes(folder):
    """Writes a scene file for each kind of load that a renderer meets."""
    write_parts(folder)
    chance = random.Random(1)
    spread = lambda *reach: [chance.uniform(-side, side) for side in reach]
    tint = lambda: [chance.uniform(0.2, 1) for _ in range(3)]
    lamp = lambda place, color: {"kind": "point", "color": color, "position": place, "attenuation": [1, 0.1, 0.1]}
    teapot = {"model": "teapot.obj", "texture": "teapot.png", **GLOSSY}
    floor = {"model": "card.obj", "scale": 8, "rotate": {"axis": [1, 0, 0], "degrees": -90}}
    layer = lambda k, **more: {"model": "card.obj", "texture": "weave.png", "scale": [4, 2.4, 1], "translate": [0.1 * k, 0.9, 0.3 * k - 3], **more}

    def scene(name, objects, eye=(0, 1.9, 3.4), target=(0, 0.9, 0), lights=(SUN, lamp([-3, 3, 2], [2, 1.5, 1]), SPOT), **image):
        write_toml(
            folder / f"{name}.toml",
            image={"size": [1920, 1080], "background": [0.02, 0.03, 0.05], **image},
            camera={"eye": eye, "target": target, "fov": 45, "near": 0.1, "far": 400},
            light=[AMBIENT, *lights],
            object=objects,
        )

    scene("teapot", [teapot])
    scene("teapot-gouraud", [teapot], shading="gouraud")
    scene("teapot-flat", [{"model": "teapot.obj"}], shading="flat")
    scene("teapot-4k", [teapot], size=[3840, 2160])
    scene("teapot-odd-size", [teapot], size=[1237, 901])
    scene("teapot-tiny", [teapot], size=[160, 120])
    scene("teapot-4-samples", [teapot], samples=4)
    scene("16-lights", [teapot, floor], lights=[lamp([*spread(5), 3, *spread(5)], [c / 2 for c in tint()]) for _ in range(16)])
    scene("tunnel", [{"model": "tunnel.obj", "texture": "weave.png", **GLOSSY}], eye=(0.5, -1, 4), target=(0, -0.8, 0))
    scene("half-a-million-triangles", [{"model": "torus.obj", "texture": "weave.png", "translate": [0, 0.9, 0], **GLOSSY}])
    scene("mostly-off-screen", [{"model": "hills.obj", "texture": "weave.png"}], eye=(0, 16, 12), lights=[SUN])
    scene("long-thin-triangles", [{"model": "tube.obj", "rotate": {"axis": [0, 0, 1], "degrees": 60}, "translate": [0, 0.6, -1], **GLOSSY}])
    scene("large-texture", [{**floor, "texture": "large.png"}], eye=(1, 6, 4), lights=[SUN])
    scene("non-square-texture", [{**floor, "texture": "strip.png"}], eye=(1, 6, 4), shading="unlit", filter="bilinear")
    turned = lambda: {"axis": spread(1, 1, 1), "degrees": chance.uniform(0, 180)}
    rings = [{"model": "ring.obj", "scale": 0.09, "rotate": turned(), "translate": spread(6, 3.4, 3)} for _ in range(4000)]
    scene("4000-objects", rings, eye=(0, 0, 11), target=(0, 0, 0), lights=[SUN])
    scene("10-opaque-layers", [layer(k) for k in range(10)], eye=(0, 0.9, 4))
    scene("6-blended-layers", [layer(k, opacity=0.3) for k in range(6)], eye=(0, 0.9, 2), shading="unlit")


def experiments(folder):
    """Writes scenes of rigid bodies, and returns their paths by name."""
    chance = random.Random(2)
    box = lambda at, size=(1, 1, 1), **more: {"shape": "box", "size": size, "translate": at, **more}
    ball = lambda at, radius, **more: {"shape": "sphere", "radius": radius, "translate": at, **more}
    pyramid = lambda rows: [box([k - (rows - row) / 2, row + 0.5, 0]) for row in range(rows) for k in range(rows - row)]

    def pit(side, layers, sizes=(1, 1), **more):
        reach = 0.65 * side * sizes[1] + 1
        bodies = [box([x * reach, 10, z * reach], [1 if x else 2 * reach, 20, 1 if z else 2 * reach], fixed=True) for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        for k in range(side * side * layers):
            cell = (k % side - (side - 1) / 2, k // side**2 + 1, k // side % side - (side - 1) / 2)
            at, size = [1.25 * sizes[1] * c + chance.uniform(-0.1, 0.1) for c in cell], chance.uniform(*sizes)
            bodies.append(ball(at, size / 2, **more) if chance.random() < 0.5 else box(at, [size] * 3, **more))
        return bodies

    named = {
        "A pyramid of 820 cubes": pyramid(40),
        "A pyramid of 21": pyramid(6),
        "2,000 cubes and balls fall into a pit": pit(10, 20),
        "1,200 of mixed sizes": pit(10, 12, (0.3, 1.6)),
        "768 that bounce": pit(8, 12, restitution=0.6),
    }
    physics, ground = {"gravity": [0, -9.81, 0], "rate": 60, "sleep": False}, box([0, -1, 0], [200, 2, 200], fixed=True)
    return {name: write_toml(folder / f"{k}.toml", physics=physics, body=[ground, *bodies]) for k, (name, bodies) in enumerate(named.items())}


def maps(folder):
    """Writes grid maps, each with its queries, and returns the two paths by name."""
    chance = np.random.default_rng(3)
    rooms, town = np.ones((512, 512), bool), np.ones((512, 512), bool)
    rooms[::32], rooms[:, ::32] = False, False
    for row, column in np.ndindex(16, 16):
        door = chance.integers(2, 28, 2)
        rooms[32 * row, 32 * column + door[0] :][:3] = rooms[32 * row + door[1] :, 32 * column][:3] = True
    for x, y, width, height in chance.integers([0, 0, 4, 4], [512, 512, 30, 30], (300, 4)):
        town[y : y + height, x : x + width] = False
    named = {"Rooms, 512²": rooms, "A town, 512²": town, "Noise, 256²": chance.random((256, 256)) > 0.2, "A corner of the town, 64²": town[:64, :64]}

    def write(k, is_open):
        side, chart, queries = len(is_open), folder / f"{k}.map", folder / f"{k}.map.scen"
        rows = "\n".join("".join("." if cell else "@" for cell in row) for row in is_open)
        chart.write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n{rows}\n")
        ends = chance.choice(np.argwhere(is_open)[:, ::-1], (150, 2)).reshape(-1, 4)
        queries.write_text("version 1\n" + "".join("\t".join(map(str, [0, chart.name, side, side, *query, 0])) + "\n" for query in ends))
        return chart, queries

    return {name: write(k, is_open) for k, (name, is_open) in enumerate(named.items())}
