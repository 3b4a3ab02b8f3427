"""Has Sickle and xmllint harvest the archive, and compares what they read with the records."""

import subprocess
from urllib.parse import quote

from served import Json, archive, fetch, records, same
from sickle import Sickle  # type: ignore[import-untyped]

PLAIN_RECORDS = 250


def held_records(site: str) -> dict[str, Json]:
    """Every record, by the path of its page."""
    return {
        f"{kind}/{quote(record[key], safe='')}": record
        for kind, key in [("games", "slug"), ("evidence", "id"), ("sources", "slug")]
        for record in records(site, kind)
    }


def check_record(what: str, read: Json, held: Json) -> None:
    if what.startswith("games/"):
        titles = [name["spelling"] for name in held["names"]] + [held["english"]]
        same(what, set(read["title"]), set(filter(None, titles)))
    elif what.startswith("sources/"):
        same(
            what,
            read["title"],
            [" ".join((held["title"] or held["as_recorded"]).split())],
        )
        same(what, len(read.get("creator", [])), len(held["authors"]))
    else:
        texts = [held["rules"].replace("\a", ""), held["credit"]]
        same(what, read.get("description", []), list(filter(None, texts)))
        places = [
            p["place"] or p["as_recorded"]
            for p in held["locations"]
            if not p["superseded"]
        ]
        same(
            what,
            read.get("coverage", []),
            list(filter(None, [*places, held["date"]["edtf"]])),
        )


def check_sickle(site: str, held: dict[str, Json], method: str) -> None:
    harvester = Sickle(f"{site}/oai", http_method=method)
    same("base", harvester.Identify().baseURL, f"{site}/oai")
    same(
        "formats",
        [f.metadataPrefix for f in harvester.ListMetadataFormats()],
        ["oai_dc"],
    )
    earliest = harvester.Identify().earliestDatestamp
    harvested = list(harvester.ListRecords(metadataPrefix="oai_dc"))
    paths = [
        record.header.identifier.removeprefix("oai:127.0.0.1:") for record in harvested
    ]
    same("identifiers", sorted(paths), sorted(held))
    for path, record in zip(paths, harvested, strict=True):
        same(path, earliest <= record.header.datestamp, True)
        same(path, held[path]["revised_at"] <= record.header.datestamp, True)
        same(path, record.metadata["identifier"], [f"{site}/{path}"])
        check_record(path, record.metadata, held[path])
        if "test" in path:
            one = harvester.GetRecord(
                identifier=record.header.identifier, metadataPrefix="oai_dc"
            )
            same(path, one.metadata, record.metadata)
    sets = [each.setSpec for each in harvester.ListSets()]
    same("sets", set(sets), {path.split("/")[0] for path in held})
    for name in sets:
        headers = list(harvester.ListIdentifiers(metadataPrefix="oai_dc", set=name))
        same(name, len(headers), sum(path.startswith(name) for path in held))


def xpath(xml: str, function: str, element: str) -> str:
    """Sickle mends broken XML without a word. xmllint fails on it."""
    command = [
        "xmllint",
        "--nonet",
        "--xpath",
        f"{function}(//*[local-name()='{element}'])",
        "-",
    ]
    done = subprocess.run(
        command, input=xml.encode(), check=True, stdout=subprocess.PIPE
    )
    return done.stdout.decode().strip()


def check_xmllint(site: str, total: int) -> int:
    query, counts = "metadataPrefix=oai_dc", []
    while query:
        xml = fetch(f"{site}/oai?verb=ListRecords&{query}")
        counts.append(int(xpath(xml, "count", "record")))
        token = xpath(xml, "string", "resumptionToken")
        query = token and f"resumptionToken={quote(token)}"
    same("records", sum(counts), total)
    same("several replies", len(counts) > 2, True)
    for query in ["Identify", "ListSets", "ListMetadataFormats", "ListSets&%00%3C=%22"]:
        same(
            query,
            xpath(fetch(f"{site}/oai?verb={query}"), "count", "responseDate"),
            "1",
        )
    same("sitemap", int(xpath(fetch(f"{site}/sitemap.xml"), "count", "lastmod")), total)
    return len(counts)


if __name__ == "__main__":
    with archive(PLAIN_RECORDS) as address:
        everything = held_records(address)
        for http_method in ["GET", "POST"]:
            check_sickle(address, everything, http_method)
        replies = check_xmllint(address, len(everything))
    print(f"Sickle and xmllint agree on {len(everything)} records in {replies} replies")
