"""What shaped rooms and caves cost beside plain walled ones, and how that grows. Prints Markdown.

Usage: python3 tests/bench/looks.py BINARY [RUNS]
"""

import json
import os
import statistics
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
LOOKS = ["walled", "shaped", "caves"]
# Levels, and the rooms in each.
SIZES = [(500, 16), (1, 655), (1, 6554), (1, 65536)]


def command(binary, look, levels, rooms, out):
    """Leaves of 16 × 16 cells on average, as on the default map."""
    side = round(16 * rooms**0.5)
    settings = [f"split.rooms={rooms}", f"map.width={side}", f"map.depth={side}", f"pack.count={levels}"]
    flags = [part for setting in settings for part in ("--set", setting)]
    return [binary, "build", HERE / f"{look}.toml", "--jobs=1", "--quiet", "--out", out, *flags]


def room_triangles(path):
    with path.open("rb") as file:
        (length,) = struct.unpack("<12xI4x", file.read(20))
        model = json.loads(file.read(length))
    meshes = [model["meshes"][n["mesh"]] for n in model["nodes"] if "mesh" in n and n["name"].startswith("room_")]
    return sum(model["accessors"][part["indices"]]["count"] // 3 for mesh in meshes for part in mesh["primitives"])


def output(binary, look, levels, rooms):
    """The bytes of all models and sidecars, and the triangles of a room; or None, if it is past the limit."""
    with tempfile.TemporaryDirectory() as out:
        run = subprocess.run(command(binary, look, levels, rooms, out), capture_output=True, text=True, check=False)
        if "past the limit of 1 GiB" in run.stderr:
            return None
        if run.returncode != 0:
            sys.exit(run.stderr)
        models, sidecars = (list(Path(out).glob(pattern)) for pattern in ("*.glb", "*.meta.json"))
        return sum(path.stat().st_size for path in models + sidecars), sum(map(room_triangles, models)) / levels / rooms


def measure(binary, look, levels, rooms):
    """Seconds of CPU, user and kernel, peak MiB and the exit code of one dry run on one core."""
    with tempfile.TemporaryDirectory() as out:
        process = subprocess.Popen([*command(binary, look, levels, rooms, out), "--dry-run"], stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status)


def main(binary, runs="5"):
    # All are timed first: a child's peak memory starts at this script's, which reading models raises. The looks take
    # turns, so that a slow minute falls on all alike.
    rounds = {
        size: [{look: measure(binary, look, *size) for look in LOOKS} for _ in range(int(runs))] for size in SIZES
    }
    print("| Levels × rooms | Look | CPU time | Peak memory | Output | Time a byte | Over walled | Triangles a room |")
    print("|---|---|---|---|---|---|---|---|")
    for levels, rooms in SIZES:
        pace = {}
        for look in LOOKS:
            times, peaks, codes = zip(*(results[look] for results in rounds[levels, rooms]), strict=True)
            seconds, written = statistics.median(times), output(binary, look, levels, rooms)
            if set(codes) != {0 if written else 2}:
                sys.exit(f"error: {rooms} rooms of {look} ended with {codes}")
            rest = "refused | | |"
            if written:
                size, triangles = written
                pace[look] = seconds * 1e9 / size
                share = pace[look] / pace["walled"]
                rest = f"{size / 1e6:,.1f} MB | {pace[look]:.1f} ns | {share:.2f}× | {triangles:,.0f}"
            memory = statistics.median(peaks)
            print(f"| {levels} × {rooms:,} | {look} | {seconds:.3f} s | {memory:,.0f} MiB | {rest} |", flush=True)


main(*sys.argv[1:])
