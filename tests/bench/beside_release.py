"""CPU time and memory beside the first release's binary, and how both grow. Prints Markdown.

Usage: python3 tests/bench/beside_release.py RELEASED_BINARY BINARY [RUNS]
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
CASES = HERE.parent / "cases"


def measure(binary, spec, settings):
    """Seconds of CPU, user and kernel, and peak MiB of one dry run on one core."""
    with tempfile.TemporaryDirectory() as out:
        flags = [part for setting in settings for part in ("--set", setting)]
        command = [binary, "build", spec, "--dry-run", "--jobs=1", "--quiet", "--out", out, *flags]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status != 0:
        sys.exit(f"error: {command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def medians(jobs, runs):
    """The jobs take turns, so that a slow minute falls on all alike."""
    rounds = [[measure(*job) for job in jobs] for _ in range(runs)]
    return [
        [statistics.median(values) for values in zip(*results, strict=True)] for results in zip(*rounds, strict=True)
    ]


def walled(rooms):
    side = round(16 * rooms**0.5)
    return HERE / "walled.toml", [f"split.rooms={rooms}", f"map.width={side}", f"map.depth={side}"]


def crowded(folder, rules):
    spec = Path(folder, f"crowded_{rules}.toml")
    lines = [f"props.p{rule} = {{ count = [0, 1], solid = true }}" for rule in range(rules)]
    spec.write_text("\n".join(["split.rooms = 100", *lines]))
    return spec, []


def main(released, binary, runs="5"):
    print("| Pack | Levels | First release | Now | Share |\n|---|---|---|---|---|")
    for title, spec, count in [
        ("32 floors", HERE / "peers" / "same_work.toml", 3000),
        ("16 rooms with corridors and walls", HERE / "walled.toml", 2000),
        ("The first starter crypt", CASES / "_starter" / "crypt.toml", 500),
    ]:
        (before, _), (now, _) = medians([(one, spec, [f"pack.count={count}"]) for one in (released, binary)], int(runs))
        print(f"| {title} | {count:,} | {before:.2f} s | {now:.2f} s | {now / before:.0%} |", flush=True)

    print("\n| Level | CPU time | Over the row before | Peak memory |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for series in [
            [(f"{rooms:,} walled rooms", *walled(rooms)) for rooms in (655, 6554, 65536)],
            [(f"{n} flights a storey", CASES / "many_flights.toml", [f"storeys.stairs={n}"]) for n in (25, 256)],
            [(f"{rules:,} solid rules", *crowded(folder, rules)) for rules in (100, 1000)],
            [("9.9 million nodes", CASES / "many_nodes.toml", [])],
        ]:
            results = medians([(binary, spec, settings) for _, spec, settings in series], min(int(runs), 3))
            for index, ((title, *_), (seconds, mebibytes)) in enumerate(zip(series, results, strict=True)):
                growth = f"{seconds / results[index - 1][0]:.1f}×" if index else ""
                print(f"| {title} | {seconds:.3f} s | {growth} | {mebibytes:,.0f} MiB |", flush=True)


main(*sys.argv[1:])
