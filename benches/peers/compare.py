"""Times rasterbook against its peers, and prints the tables of docs/performance.md.

It needs Python 3.11, and for llvmpipe Debian's libegl1, libegl-mesa0, libgl1-mesa-dri and libopengl0.
It installs and builds the rest under target/peers. A figure is the best of three interleaved runs, and
both sides must give the same answer.
"""

import argparse
import functools
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "target/peers"
ROUNDS = 3


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, cwd=ROOT, **options)
    if done.returncode:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    return done.stdout


def build(*words, **options):
    """The program that `cargo build` makes with these arguments."""
    messages = run("cargo", "build", "--quiet", "--release", "--locked", "--message-format=json-render-diagnostics", *words, **options)
    made = [json.loads(line) for line in messages.splitlines()]
    return next(message["executable"] for message in made if message.get("executable") and message["target"]["name"] == words[1])


@functools.cache
def ours(*target):
    """With no flags, as users build it."""
    return build(*(target or ("--bin", "rasterbook")))


@functools.cache
def theirs(parallel=False):
    """For this very processor. Rapier is faster on one thread without its feature `parallel`."""
    words = ["--manifest-path", HERE / "theirs/Cargo.toml", "--features", "parallel" * parallel, "--target-dir", WORK / f"parallel-{parallel}"]
    return build("--example", "peers", *words, env={**os.environ, "RUSTFLAGS": "-Ctarget-cpu=native"})


def race(key, *commands):
    """Each command's report with the least `key`."""
    rounds = [[json.loads(run(*command)) for command in commands] for _ in range(ROUNDS)]
    return [min(reports, key=lambda report: report[key]) for reports in zip(*rounds)]


def folder(name):
    (WORK / name).mkdir(exist_ok=True)
    return WORK / name


def row(*cells):
    text = lambda cell: f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell)
    print("|", " | ".join(map(text, cells)), "|", flush=True)


def heading(*names):
    print("\n|", " | ".join(names), "|\n" + "|---" * len(names) + "|")


def agree(holds, what):
    if not holds:
        sys.exit(f"the two sides disagree: {what}")


def llvmpipe(options):
    if not options.scenes:
        inputs.scenes(folder("scenes"))
    scenes = sorted((options.scenes or folder("scenes")).resolve().glob("*.toml"))
    if not scenes:
        sys.exit(f"{options.scenes} has no scene files")
    heading("Scene", "rasterbook, ms", "llvmpipe, ms", "Ratio", "Likeness, dB")
    pictures, ratios = [WORK / "ours.png", WORK / "theirs.png"], []
    for scene in scenes:
        job, cap = [scene, "--frames", 15, "--threads", options.threads, "--out"], ["--simd", options.simd]
        reports = race("median_ms", [ours(), "bench", *job, pictures[0], *cap], [sys.executable, HERE / "llvmpipe.py", *job, pictures[1]])
        a, b = (np.asarray(Image.open(picture).convert("RGB"), float) for picture in pictures)
        likeness = 10 * np.log10(255**2 / max(np.mean((a - b) ** 2), 1e-5))
        agree(likeness > 35, f"{scene.name}, at {likeness:.0f} dB. See {pictures[0]} and {pictures[1]}")
        our_ms, their_ms = (report["median_ms"] for report in reports)
        ratios.append(their_ms / our_ms)
        row(scene.stem, our_ms, their_ms, f"{ratios[-1]:.1f}", f"{likeness:.0f}")
    row("Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}", "")


def rapier(options):
    heading("Scene", "Threads", "rasterbook, ms", "Rapier, ms", "Ratio")
    tables = [WORK / "ours.csv", WORK / "theirs.csv"]
    for name, scene in inputs.experiments(folder("experiments")).items():
        for threads in sorted({1, options.threads}):
            job = lambda table: ["simulate", scene, "--steps", 600, "--every", 600, "--csv", table, "--threads", threads]
            reports = race("ms_per_step", [ours(), *job(tables[0]), "--simd", options.simd], [theirs(threads > 1), *job(tables[1])])
            states = [np.loadtxt(table, delimiter=",", skiprows=1) for table in tables]
            heights = [np.median(state[state[:, 0] == 600, 3]) for state in states]
            agree(0.85 < heights[0] / heights[1] < 1.15, f"{name} ends at median heights of {heights}")
            our_ms, their_ms = (report["ms_per_step"] for report in reports)
            row(name if threads == 1 else "", threads, our_ms, their_ms, f"{their_ms / our_ms:.1f}")


def pathfinding(options):
    heading("Map", "A*, µs", "Jump points, µs", "`pathfinding`, µs", "Ratio, A*", "Ratio, jump points")
    for name, files in inputs.maps(folder("maps")).items():
        searches = [[ours(), "path", *files, "--json", "--algorithm", algorithm] for algorithm in ("astar", "jps")]
        reports = race("us_per_query", *searches, [theirs(), "path", *files])
        lengths = np.array([report["lengths"] for report in reports], float)
        agree(np.allclose(lengths, lengths[-1], atol=0.01, equal_nan=True), f"the lengths on {name}")
        star, jump, peer = (report["us_per_query"] for report in reports)
        row(name, star, jump, peer, f"{peer / star:.1f}", f"{peer / jump:.1f}")


def tiny_skia(options):
    heading("Length × width, in pixels", "Box filter, ms", "Gaussian filter, ms", "tiny-skia, ms", "Ratio, box", "Ratio, Gaussian")
    for stroke in [(length, width) for length in (10, 500) for width in (1, 2, 6)]:
        filters = [[ours("--bench", "ours"), "lines", *stroke, kind] for kind in ("box", "gaussian")]
        box, gaussian, peer = (report["median_ms"] for report in race("median_ms", *filters, [theirs(), "lines", *stroke]))
        row("{} × {}".format(*stroke), box, gaussian, peer, f"{peer / box:.1f}", f"{peer / gaussian:.1f}")


def pinocchio(options):
    heading("Links", "rasterbook, µs", "Pinocchio, µs", "Ratio")
    for links in (7, 50, 200):
        reports = race("us_per_call", [ours("--bench", "ours"), "linkage", links], [sys.executable, HERE / "pinocchio_peer.py", links])
        agree(np.isclose(*(report["first_acceleration"] for report in reports)), f"the accelerations of {links} links")
        our_us, their_us = (report["us_per_call"] for report in reports)
        row(links, our_us, their_us, f"{their_us / our_us:.1f}")


PEERS = {peer.__name__.replace("_", "-"): peer for peer in (llvmpipe, rapier, pathfinding, tiny_skia, pinocchio)}

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("peers", nargs="*", metavar="PEER", help=f"any of {', '.join(PEERS)} (default: all)")
parser.add_argument("--scenes", type=Path, metavar="FOLDER", help="draw the scene files there, in place of ours")
parser.add_argument("--threads", type=int, default=os.cpu_count())
parser.add_argument("--simd", default="avx512", help="the widest instructions that rasterbook may use")
options = parser.parse_args()
if unknown := set(options.peers) - set(PEERS):
    parser.error(f"there is no peer `{unknown.pop()}`")

if Path(sys.prefix) != WORK / "python":
    python = WORK / "python/bin/python"
    if not python.exists():
        run(sys.executable, "-m", "venv", WORK / "python")
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", HERE / "requirements.txt")
    os.execv(python, [python, "-B", *sys.argv])

import inputs
import numpy as np
from PIL import Image

for name in options.peers or (["llvmpipe"] if options.scenes else PEERS):
    PEERS[name](options)
