"""Ludarium's pages against Datasette's, and its costs as the archive grows.

docs/performance.md has the method. This needs Linux, wrk, GNU time and a release build.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import corpus
from drive import Command, Server, cost, serving

ROOT = Path(__file__).parent.parent.parent
SMALL, LARGE = 10_000, 100_000
ROUNDS = 4
DATASETTE = "datasette==0.65.7"
FACETS = "_facet=people&_facet=type&_facet=century"

missed: list[str] = []


def judge(what: str, figures: str, holds: bool) -> None:
    print(f"{what:36}{figures}  {'holds' if holds else 'MISSED'}", flush=True)
    if not holds:
        missed.append(what)


def growth(what: str, small: float, large: float, unit: str, most: float) -> None:
    figures = f"{small:8.2f} to {large:6.2f} {unit:2} {large / small:6.2f} times"
    judge(what, f"{figures} (at most {most})", large / small <= most)


def measure_growth(program: Path, scratch: Path) -> Path:
    """Compares two sizes of archive and of simulation, and gives the larger archive."""
    imports: list[float] = []
    exports: dict[str, list[float]] = {"json": [], "csv": [], "geojson": []}
    for count in (SMALL, LARGE):
        table, database = scratch / f"{count}.csv", scratch / f"{count}.db"
        ludarium: Command = [program, "--database", database]
        corpus.write_table(table, count)
        imports.append(cost([*ludarium, "import", table])[0])
        for kind, peaks in exports.items():
            peaks.append(cost([*ludarium, "export", "--format", kind])[1])
    growth("import time", imports[0], imports[1], "s", 13)
    for kind, peaks in exports.items():
        growth(f"export memory, {kind}", peaks[0], peaks[1], "MB", 1.3)
    simulate: Command = [*ludarium, "simulate", "awl-game", "--games"]
    few, many = (
        median(cost([*simulate, str(games)])[1] for _ in range(5))
        for games in (10_000, 10_000_000)
    )
    growth("memory, 1,000 times the games", few, many, "MB", 1.1)
    return database


def datasette(scratch: Path) -> Command:
    tools = ROOT / "target" / "datasette" / "bin"
    if not (tools / "datasette").exists():
        subprocess.run([sys.executable, "-m", "venv", tools.parent], check=True)
        subprocess.run([tools / "pip", "install", "--quiet", DATASETTE], check=True)
    database, counts = scratch / "bench.db", scratch / "counts.json"
    corpus.write_database(database, LARGE)
    inspect: Command = [tools / "datasette", "inspect", database]
    subprocess.run([*inspect, "--inspect-file", counts], check=True)
    # Its usual time limits would have it give up on facets, and so do less work than we do.
    settings = {
        "default_page_size": "20",
        "suggest_facets": "off",
        "facet_time_limit_ms": "60000",
        "sql_time_limit_ms": "60000",
    }
    flags = [word for pair in settings.items() for word in ("--setting", *pair)]
    served: Command = ["--immutable", database, "--inspect-file", counts]
    return [tools / "datasette", "serve", *served, "--port", "{port}", *flags]


def compare_pages(ours: Server, theirs: Server, seconds: int, scratch: Path) -> None:
    chance = random.Random(1896)
    ids = [corpus.record_id(chance.randrange(LARGE)) for _ in range(50_000)]
    filters = [urlencode({"people": people}) for people in corpus.PEOPLES[:20]]
    filters += [urlencode({"type": kind}) for kind in corpus.TYPES]
    filters += [f"century={century}" for century in corpus.CENTURIES[1:]]
    chance.shuffle(filters)
    our_list, their_list = "/evidence?per_page=20&", f"/bench/evidence?{FACETS}&"
    our_search, their_search = f"{our_list}q=", f"{their_list}_search="
    for what, our_path, their_path, endings, least in [
        ("one record", "/evidence/", "/bench/evidence/", ids, 30),
        ("a list with three facets", our_list, their_list, filters, 30),
        ("the plain list", our_list, their_list, [""], 30),
        ("a search, 1,000 hits", our_search, their_search, corpus.RARE, 15),
        ("a search, 20,000 hits", our_search, their_search, corpus.COMMON, 15),
    ]:
        if our_path == our_search:
            found = json.loads(ours.fetch(f"/api/v1{our_path}{endings[0]}"))["total"]
            if f"{found:,} rows" not in theirs.fetch(their_path + endings[0]):
                raise SystemExit(f"{what}: Datasette does not find our {found} records")
        # They take turns, because a shared machine's speed drifts within a minute.
        rate = other = 0.0
        for _ in range(ROUNDS):
            asked = chance.sample(endings, len(endings))
            our_paths = [our_path + ending for ending in asked]
            rate += ours.rate(our_paths, seconds, scratch) / ROUNDS
            their_paths = [their_path + ending for ending in asked]
            other += theirs.rate(their_paths, seconds, scratch) / ROUNDS
        figures = f"{rate:8.1f} to {other:6.1f} /s {rate / other:6.1f} times"
        judge(what, f"{figures} (at least {least})", rate / other >= least)


def lists_after_edits(ours: Server, ludarium: Command, scratch: Path) -> None:
    """Each list is timed after a pause and a record's page, so that they differ only by the edit."""

    def one_list() -> float:
        time.sleep(0.2)
        ours.fetch(f"/evidence/{corpus.record_id(1)}")
        started = time.perf_counter()
        ours.fetch("/evidence")
        return time.perf_counter() - started

    change = scratch / "change.csv"
    for what, rows in [
        ("new words", "id,game,rules\nmade-up-0,Game 0,Changed {n}"),
        ("a new people", "id,game,people\nmade-up-0,Game 0,Other {n}"),
        ("a new record", "id,game\nadded-{n},Game {n}"),
    ]:
        ratios = []
        for number in range(5):
            change.write_text(rows.format(n=number))
            cost([*ludarium, "import", change])
            ratios.append(one_list() / one_list())
        ratio = median(ratios)
        figures = f"{ratio:8.2f} times the next (at most 3)"
        judge(f"the first list after {what}", figures, ratio <= 3)


def costs_of_edits(ludarium: Command, scratch: Path) -> None:
    """An edit should cost no more for the records that cite it, or are restricted."""

    def saved(**records: list[dict[str, object]]) -> float:
        (scratch / "edit.json").write_text(json.dumps(records))
        return cost([*ludarium, "import", scratch / "edit.json"])[0]

    def noted(slug: str) -> float:
        notes = ({"slug": slug, "description": f"Note {n}"} for n in range(5))
        return median(saved(sources=[{**note}]) for note in notes)

    def reworded(word: str) -> float:
        edits = ({"id": ids[-1], "rules": f"{word} {n}"} for n in range(5))
        return median(saved(evidence=[{**edit}]) for edit in edits)

    ids = [corpus.record_id(number) for number in range(LARGE)]
    saved(
        sources=[{"slug": slug, "title": slug} for slug in ("cited", "uncited")],
        evidence=[{"id": id, "sources": [{"source": "cited"}]} for id in ids[:20_000]],
    )
    growth("a note, with 20,000 citing it", noted("uncited"), noted("cited"), "s", 3)
    before = reworded("Before")
    saved(evidence=[{"id": id, "restricted": True} for id in ids[: LARGE // 4]])
    growth("an edit, with a quarter restricted", before, reworded("After"), "s", 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--program", type=Path, default=ROOT / "target/release/ludarium"
    )
    parser.add_argument("--seconds", type=int, default=4, help="of load in each round")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        database = measure_growth(options.program, scratch)
        serve = ["--database", str(database), "serve", "--bind", "127.0.0.1:{port}"]
        with (
            serving([options.program, *serve], scratch / "ours.log") as ours,
            serving(datasette(scratch), scratch / "theirs.log") as theirs,
        ):
            compare_pages(ours, theirs, options.seconds, scratch)
            last = -(-json.loads(ours.fetch("/api/v1/evidence"))["total"] // 30)
            for path in [f"/evidence?page={last}", "/map", "/timeline"]:
                seconds = ours.seconds(path)
                judge(path, f"{seconds:8.3f} s (at most 0.5)", seconds <= 0.5)
            lists_after_edits(ours, [options.program, "--database", database], scratch)
            peak = ours.megabytes("VmHWM")
            judge("the server's peak memory", f"{peak:8.0f} MB (under 200)", peak < 200)
        costs_of_edits([options.program, "--database", database], scratch)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
