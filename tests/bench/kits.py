"""What a piece of a kit costs, and a merged triangle. Prints Markdown.

Usage: python3 tests/bench/kits.py BINARY [RUNS]
"""

import json
import os
import statistics
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

SPEC = Path(__file__).resolve().parent / "kit.toml"
# Levels, the rooms in each, and whether they are merged.
JOBS = [(200, 16, False), (1, 655, False), (1, 6554, False), (20, 16, True), (1, 65, True), (1, 200, True)]


def command(binary, job, out):
    """Leaves of 16 × 16 cells on average, as on the default map."""
    levels, rooms, is_merged = job
    side = round(16 * rooms**0.5)
    settings = [f"split.rooms={rooms}", f"map.width={side}", f"map.depth={side}", f"pack.count={levels}"]
    flags = [part for setting in [*settings, f"export.merge={str(is_merged).lower()}"] for part in ("--set", setting)]
    return [binary, "build", SPEC, "--jobs=1", "--quiet", "--out", out, *flags]


def pieces(path):
    with path.open("rb") as file:
        (length,) = struct.unpack("<12xI4x", file.read(20))
        return sum(node["name"].endswith("_kit") for node in json.loads(file.read(length))["nodes"])


def triangles(path):
    return json.loads(path.with_suffix(".meta.json").read_text())["metrics"]["triangles"]


def count(binary, job):
    """Of merged triangles, or else of pieces, in all levels."""
    with tempfile.TemporaryDirectory() as out:
        subprocess.run(command(binary, job, out), check=True)
        return sum(map(triangles if job[2] else pieces, Path(out).glob("*.glb")))


def measure(binary, job):
    """Seconds of CPU, user and kernel, and peak MiB of one dry run on one core."""
    with tempfile.TemporaryDirectory() as out:
        process = subprocess.Popen([*command(binary, job, out), "--dry-run"])
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"error: {job} ended with {os.waitstatus_to_exitcode(status)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(binary, runs="5"):
    # All are timed first: a child's peak memory starts at this script's, which reading models raises.
    rounds = [{job: measure(binary, job) for job in JOBS} for _ in range(int(runs))]
    print("| Levels × rooms | Holds | CPU time | Peak memory | Time for each |")
    print("|---|---|---|---|---|")
    for job in JOBS:
        (levels, rooms, is_merged), things = job, count(binary, job)
        seconds, memory = (statistics.median(all) for all in zip(*(results[job] for results in rounds), strict=True))
        what = "merged triangles" if is_merged else "pieces"
        each = f"{seconds * 1e9 / things:.0f} ns" if is_merged else f"{seconds * 1e6 / things:.2f} µs"
        print(
            f"| {levels} × {rooms:,} | {things:,} {what} | {seconds:.3f} s | {memory:,.0f} MiB | {each} |", flush=True
        )


main(*sys.argv[1:])
