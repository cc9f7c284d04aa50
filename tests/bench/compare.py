"""Times Undercroft beside the scripts in peers/, and prints Markdown. Start it with tests/bench/run, on Linux."""

import argparse
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
PEERS = HERE / "peers"


@dataclass
class Job:
    title: str
    # Run with the output folder as its last argument.
    command: list
    levels: int
    # The job whose output folder this one builds into again.
    over: "Job | None" = None
    seconds: list = field(default_factory=list)
    mebibytes: list = field(default_factory=list)
    out: Path | None = None
    megabytes: float = 0

    @property
    def median(self):
        return statistics.median(self.seconds)

    def run(self, out):
        self.out = self.over.out if self.over else out
        # Or a job would pay for writing back the files of the one before it.
        os.sync()
        seconds, mebibytes = measure([part() if callable(part) else part for part in self.command] + [self.out])
        self.seconds.append(seconds)
        self.mebibytes.append(mebibytes)
        if (models := len(list(self.out.glob("*.glb")))) != self.levels:
            sys.exit(f"error: {self.title} left {models} models, not {self.levels}")
        self.megabytes = sum(file.stat().st_size for file in self.out.rglob("*") if file.is_file()) / 1e6


def measure(command):
    """Wall time and peak resident memory. GNU time starts the command: a child of Python would count Python's peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        subprocess.run(["time", "--format=%M", "--output", peak.name, *command], check=True)
        return time.perf_counter() - start, int(peak.read()) / 1024


def plan(binary):
    def ours(spec, levels):
        return [binary, "build", spec, "--quiet", "--set", f"pack.count={levels}", "--out"]

    same_work, walled = PEERS / "same_work.toml", HERE / "walled.toml"
    first = Job("Undercroft", ours(same_work, 1000), 1000)
    return {
        "first": first,
        "again": Job("Undercroft again, nothing changed", first.command, 1000, over=first),
        "single": Job("Undercroft with `--jobs 1`", [*first.command[:-1], "--jobs=1", "--out"], 1000),
        "copy": Job("`cp -r` of Undercroft's output", ["cp", "-r", lambda: first.out], 1000),
        "node": Job("Node.js and glTF-Transform", ["node", PEERS / "node_gltf_transform.mjs", "5", "1000"], 1000),
        "python": Job("Python and trimesh", [sys.executable, PEERS / "python_trimesh.py", "5", "1000"], 1000),
        "small": Job("Undercroft, corridors and walls", ours(walled, 1000), 1000),
        "large": Job("Undercroft, corridors and walls", ours(walled, 10000), 10000),
    }


def targets(jobs):
    """Each is what was compared, the figure, the target, and whether it was met."""

    def ratio(a, b):
        return jobs[a].median / jobs[b].median

    if "node" in jobs:
        lead = min(ratio("node", "first"), ratio("python", "first"))
        yield "The faster script's time over ours", f"{lead:.1f}", "30 or more", lead >= 30
    for title, figure, most in [
        ("Our time over that of `cp -r`", ratio("first", "copy"), 1),
        ("Building again over the first build", ratio("again", "first"), 1),
        ("10,000 levels over 1,000", ratio("large", "small"), 11),
    ]:
        yield title, f"{figure:.2f}", f"{most} at most", figure <= most
    peak = max(jobs["large"].mebibytes)
    yield "Peak memory for 10,000 levels", f"{peak:.0f} MiB", "100 MiB at most", peak <= 100


def machine(folder):
    def answer(*command):
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    names = [line.split(":")[1].strip() for line in answer("lscpu").splitlines() if line.startswith("Model name")]
    return (
        f"{len(os.sched_getaffinity(0))} cores of {names[0]} ({platform.machine()}), {platform.system()}, "
        f"{answer('df', '--output=fstype', folder).split()[-1]}; Rust {answer('rustc', '--version').split()[1]}, "
        f"Node.js {answer('node', '--version')[1:]}, Python {platform.python_version()}"
    )


def table(*rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def row(job):
    times = [f"{job.median:.3f} s", f"{min(job.seconds):.3f} to {max(job.seconds):.3f} s"]
    return [job.title, f"{job.levels:,}", *times, f"{max(job.mebibytes):.0f} MiB", f"{job.megabytes:,.0f} MB"]


def main():
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("binary", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--runs", type=int, default=7, help="how often to run each job (default: 7)")
    parser.add_argument("--folder", help="where to write (default: the system's temporary folder)")
    parser.add_argument(
        "--no-peers", action="store_true", help="leave out the two scripts, which take most of the time"
    )
    options = parser.parse_args()
    jobs = plan(options.binary.resolve())
    if options.no_peers:
        del jobs["node"], jobs["python"]

    # Jobs take turns, so that a slow minute falls on all alike. Nothing is deleted before the end, as ext4 can be slow
    # to create files where others were deleted a moment ago.
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        for run in range(options.runs):
            print(f"run {run + 1} of {options.runs}", file=sys.stderr)
            for name, job in jobs.items():
                job.run(Path(folder, f"{name}_{run}"))
        print(f"Medians of {options.runs} runs on {machine(folder)}.\n")
    print(table(["Job", "Levels", "Wall time", "Range", "Peak memory", "Output"], *map(row, jobs.values())) + "\n")
    verdicts = [[*target[:3], "yes" if target[3] else "no"] for target in targets(jobs)]
    print(table(["Measure", "Result", "Target", "Met"], *verdicts))


main()
