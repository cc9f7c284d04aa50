"""What `diff` of two packs costs beside one dry run, on one core. Prints Markdown.

Usage: python3 tests/bench/diff.py BINARY [RUNS]
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

STARTER = Path(__file__).resolve().parent.parent / "cases" / "_starter"
# What the new side's base has in place of the old one's, so that every level changes.
EDITS = {"nothing": ("", ""), "looks": ("brick.tile_size = 2", "brick.tile_size = 3"), "layout": ("0.2 ", "0.4 ")}


def usage(command):
    """Seconds of CPU, user and kernel, and peak MiB."""
    _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if os.waitstatus_to_exitcode(status) > 1:
        sys.exit(f"error: {command} failed")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def main(binary, runs="3"):
    with tempfile.TemporaryDirectory() as folder:
        spec = {name: Path(folder, name, "crypt.toml") for name in EDITS}
        for name, edit in EDITS.items():
            base = shutil.copytree(STARTER, spec[name].parent) / "_dungeon.toml"
            base.write_text(base.read_text().replace(*edit))
        jobs = {"`build --dry-run`": ["build", spec["nothing"], "--dry-run", "--out", Path(folder, "out")]}
        jobs |= {f"`diff`, {name} changed": ["diff", spec["nothing"], spec[name]] for name in EDITS}
        jobs["The same with `-o diff.html`"] = [*jobs["`diff`, layout changed"], "-o", Path(folder, "diff.html")]

        print("| Job | CPU time, 1,000 levels | Over the first | Peak memory, 1,000 | 5,000 |\n|---|---|---|---|---|")
        commands = [[binary, *job, "--jobs=1", "--set"] for job in jobs.values()]
        rounds = [[usage([*command, "pack.count=1000"]) for command in commands] for _ in range(int(runs))]
        seconds = [statistics.median(time for time, _ in results) for results in zip(*rounds, strict=True)]
        for title, command, time, (_, memory) in zip(jobs, commands, seconds, rounds[0], strict=True):
            _, most = usage([*command, "pack.count=5000"])
            print(f"| {title} | {time:.2f} s | {time / seconds[0]:.2f}× | {memory:.0f} MiB | {most:.0f} MiB |")


main(*sys.argv[1:])
