"""Has pandoc format a dump's sources from our files, and compares authors, years and titles.

Each is compared with the record, and the record with the reference as it was typed.
"""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from served import Json, same

STYLE = Path(__file__).with_name("author-year-title.csl")
LEAST_SHARE = 0.85


def run(*command: str | Path, text: str = "") -> str:
    return subprocess.check_output(command, input=text, encoding="utf-8")


def plain(text: str) -> str:
    """Without the differences that typesetting makes to quotation marks and initials."""
    text = " ".join(re.sub("[\"'‘’“”]", "", text).split())
    return re.sub(r"(?<=\b\w\.) (?=\w\.)", "", text)


def formatted(bibliography: Path) -> dict[str, str]:
    """Each entry as pandoc prints it, by its key."""
    options = ["--citeproc", "--wrap=none", "--csl", str(STYLE), "--to=html"]
    document = "---\nnocite: '@*'\n---\n"
    page = run("pandoc", *options, "--bibliography", bibliography, text=document)
    entries = re.findall(r'<div id="ref-([^"]+)"[^>]*>(.*?)</div>', page, re.DOTALL)
    return {k: plain(html.unescape(re.sub("<[^>]+>", "", v))) for k, v in entries}


def name(person: Json) -> str:
    parts = [person.get(part) for part in ("organisation", "family", "given")]
    return ", ".join(filter(None, parts))


def expected(source: Json) -> str:
    names = "; ".join(map(name, source["authors"] or source.get("editors", [])))
    title = source["title"] or source["as_recorded"]
    return plain(f"{names}|{source['year'] or ''}|{title}")


def follows_typed(source: Json) -> bool:
    """Whether the typed text has its family names, then its year, and straight after it the title."""
    people = source["authors"] or source["editors"]
    names = [plain(it.get("family") or it["organisation"]) for it in people]
    year = rf"{source['year']}[-–/\d]*[a-z]?" if source["year"] else r"\D*"
    title = re.escape(plain(source["title"]))
    pattern = r"\D*".join(["", *map(re.escape, names), rf"{year}\W*{title}(?!\w)"])
    return re.match(pattern, plain(source["as_recorded"])) is not None


def main(dump: str, folder: Path) -> None:
    program = [os.environ["LUDARIUM"], "--database", str(folder / "archive.db")]

    def sources() -> list[Json]:
        held: list[Json] = json.loads(run(*program, "export", "--format=json"))[
            "sources"
        ]
        return held

    built_in = {source["slug"] for source in sources()}
    run(*program, "import", dump)
    imported = [source for source in sources() if source["slug"] not in built_in]
    parsed = [source for source in imported if source.get("parse")]
    strays = [source["as_recorded"] for source in parsed if not follows_typed(source)]
    same("Parses that do not follow their typed text", strays, [])

    for form, file in [("bibtex", folder / "a.bib"), ("csl-json", folder / "a.json")]:
        file.write_text(run(*program, "export", "--format", form), encoding="utf-8")
        entries = formatted(file)
        for source in imported:
            slug = source["slug"]
            same(f"{form} of {slug}", entries.get(slug), expected(source))

    counts = f"{len(parsed)} of {len(imported)} sources are parsed"
    if not parsed or len(parsed) < LEAST_SHARE * len(imported):
        raise SystemExit(f"Only {counts}.")
    print(f"{counts}, and pandoc agrees on every author, year and title.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
