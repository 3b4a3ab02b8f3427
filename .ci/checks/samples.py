"""Imports the Digital Ludeme Project's two samples and a book, and checks what arrives."""

import json
import os
import re
import subprocess
import sys
from typing import Any


def ludarium(*arguments: str) -> Any:
    return json.loads(subprocess.check_output([os.environ["LUDARIUM"], *arguments]))


files = [f"{sys.argv[1]}/ludii-games-2020.sql", f"{sys.argv[1]}/dlp-evidence-1442.txt"]
first = ludarium("import", "--json", *files)
assert first["evidence"] == {"added": 948, "changed": 1, "unchanged": 0}, first
assert sum(first["games"].values()) == 565, first
assert first["rulesets"]["added"] == 581, first["rulesets"]
second = ludarium("import", "--json", *files)
for kind in ("evidence", "games", "sources", "rulesets"):
    assert second[kind]["added"] == second[kind]["changed"] == 0, second

exported = ludarium("export", "--format", "json")["evidence"]
records = {it["id"]: it for it in exported if it["id"].startswith("DLP.")}
known = records.pop("DLP.Evidence.1442")
assert "Dozier" in known["content"] and len(known["notes"]) == 4, known
assert [at["superseded"] for at in known["locations"]] == [True, False], known
points = [
    sum(at["latitude"] is not None for at in record["locations"])
    for record in records.values()
]
assert sum(count > 0 for count in points) == 738
assert sum(count > 1 for count in points) == 18
assert sum(not it["date"]["as_recorded"] for it in records.values()) == 103
assert sum(it["games"] == ["senet"] for it in records.values()) == 261

book = f"{sys.argv[1]}/gutenberg-46487-omaha-sociology.htm"
ludarium("import", "--json", book, "--source", "dorsey-1884")
exported = ludarium("export", "--format", "json", "--source", "dorsey-1884")["evidence"]
[words] = [it["content"] for it in exported if it["id"] == "dorsey-1884-plum-stone"]
assert re.findall(r"\[Page (\w+)]", words) == ["334", "335"], words
assert "Dougherty" in words and "<" not in words, words
print("The samples arrive whole.")
