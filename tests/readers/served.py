"""A running archive for the programs of others to read."""

import json
import os
import shutil
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]

AWKWARD = Path(__file__).parent.parent / "fixtures" / "awkward.json"

os.environ["no_proxy"] = "127.0.0.1"


@contextmanager
def archive(plain_records: int = 0, stored: Path | None = None) -> Iterator[str]:
    """Serves the collection, the awkward records and some plain ones, and gives the address.

    The archive begins as a copy of `stored`, if that is given.
    """
    with tempfile.TemporaryDirectory() as folder:
        if stored:
            shutil.copyfile(stored, f"{folder}/archive.db")
        program = [os.environ["LUDARIUM"], "--database", f"{folder}/archive.db"]
        plain = Path(folder, "plain.json")
        records = [
            {"id": f"plain-{n}", "games": ["test-game"]} for n in range(plain_records)
        ]
        plain.write_text(json.dumps({"evidence": records}))
        for file in [AWKWARD, plain] if records else [AWKWARD]:
            done = subprocess.run(
                [*program, "import", file], capture_output=True, check=False
            )
            same(f"import ({done.stderr!r})", done.returncode, 0)
        serve = [*program, "serve", "--bind", "127.0.0.1:0"]
        with subprocess.Popen(
            serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as server:
            try:
                assert server.stdout
                words = server.stdout.readline().decode().split()
                yield next(word for word in words if word.startswith("http")).rstrip(
                    "/"
                )
            finally:
                server.terminate()


def fetch(url: str) -> str:
    with urllib.request.urlopen(url) as response:
        body: bytes = response.read()
    return body.decode()


def records(site: str, kind: str) -> list[Json]:
    """Every record of a kind, as the JSON API gives it."""
    found: list[Json] = []
    url = f"{site}/api/v1/{kind}?per_page=200"
    while url:
        page = json.loads(fetch(url))
        found += page["items"]
        url = page["next"]
    return found


def same(what: str, read: object, held: object) -> None:
    if read != held:
        raise SystemExit(
            f"{what}: the reader has {read!r}, and the archive has {held!r}"
        )
