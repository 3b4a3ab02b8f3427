"""The limits in docs/importing.md."""

import os
import zipfile
from pathlib import Path

from rig import MIB, caps, refuses

MILLION = 1_000_000
RECORDS = "1000000 records"
INSERT = "INSERT INTO `{}` (`Id`) VALUES\n"


def check(folder: Path) -> None:
    file = folder / "input"

    def refused(words: str, text: str | None, mib: int = 160, seconds: int = 5) -> None:
        if text is not None:
            file.write_text(text)
        refuses(folder, ["import", "input"], words, caps(mib, seconds))

    file.write_text("game\n")
    os.truncate(file, 8192 * MIB)
    refused("256 MiB in a file", None, mib=600)

    refused("16 MiB in one value", f"{INSERT.format('Games')}('{'x' * 17 * MIB}');")
    value = f"('{'x' * 15 * MIB}'),"
    with file.open("w") as dump:
        dump.writelines([INSERT.format("Games"), *[value] * 35])
    refused("512 MiB in the tables", None, mib=700, seconds=30)

    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        sheet.writelines([bytes(MIB)] * 513)
    refused("512 MiB in a workbook", None)

    over = MILLION + 1
    refused(RECORDS, '{"evidence": [' + "{}," * over + "{}]}")
    refused(RECORDS, "[[evidence]]\n" * over)
    refused(RECORDS, "evidence = [" + "{}," * over + "]")
    refused(RECORDS, "@book{a,}\n" * over)
    refused(RECORDS, "DLP.Evidence.1\n" * over, seconds=15)
    # Rows are counted as they are read, so these hold a million when they stop.
    refused(RECORDS, "game\n" + "a\n" * 3 * over, mib=1000, seconds=30)
    refused(RECORDS, "game\n" + "#\n" * 3 * over, mib=400, seconds=30)
    refused(RECORDS, INSERT.format("Sources") + "(1)," * 3 * over, mib=400, seconds=30)

    refused("1000 columns", "game,rules\na" + ",b" * MILLION)
    refused("1000 values in a cell", "game,people\na," + "b;" * 2 * MILLION, seconds=10)
    refused("200 characters in an id", f'{{"evidence": [{{"id": "{"a" * 201}"}}]}}')
    nested = "[" * MILLION + "]" * MILLION
    refused("128 levels", f'{{"sources": [{{"authors": [{{"family": {nested}}}]}}]}}')
    refused("80 levels", f"games = {'[' * 100_000}")
    refused("64 nested braces", f"@book{{a, title = {'{' * 100_000}{'}' * 100_000}}}")
    doubled = (f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    refused("64 pieces", '@string{s0 = "a"}\n' + "".join(doubled))
