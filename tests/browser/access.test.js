// Every kind of page, the public's and the curators', is accessible.

import assert from "node:assert/strict";
import { test } from "node:test";
import { barriers } from "./access.js";
import { openSite } from "./site.js";

const site = await openSite();

const PAGES = [
  "/",
  "/games?q=stick&people=Lakota",
  "/games/tugi-epfe",
  "/games/icasluhe",
  "/games/hubbub",
  "/games/tugi-epfe/play?seed=1&moves=t4",
  "/games/tanpan/play?seed=1&seats=cc&do=go",
  "/games/hehaka/play?mode=count",
  "/games/nyout",
  "/games/arapaho-basket-dice/throws",
  "/games/tasiha/throws",
  "/games/tugi-epfe/simulate?games=500",
  "/games/tanpan/odds",
  "/games/tugi-epfe/compare?b.finish=pass",
  "/games/tugi-epfe/lots?thrown=50&lot.1=20&lot.2=25&lot.3=40",
  "/games/painyankapi/kit",
  "/games/tugi-epfe/related",
  "/games/tugi-epfe/cite",
  "/games/icasluhe/workbench",
  "/games/icasluhe/workbench?mechanism=race",
  "/games/icasluhe/workbench?mechanism=guess&view=toml",
  "/evidence",
  "/evidence/DLP.Evidence.1442",
  "/evidence/DLP.Evidence.1442/cite",
  "/sources",
  "/sources/walker-1905",
  "/sources/walker-1905/cite",
  "/map",
  "/timeline",
  "/curate/sign-in",
  "/nowhere",
];

/** Walks through pages, and fails at the end with all that was found on the way. */
async function walk(page, steps) {
  const found = [];
  /** Waits for what shows that this is the page that is meant, and looks it over. */
  const look = async (sign = "main") => {
    await page.locator(sign).first().waitFor();
    found.push(...(await barriers(page)));
  };
  const visit = async (path, sign) => {
    await page.goto(path);
    await look(sign);
  };
  await steps({ look, visit, press: (name) => page.getByRole("button", { name, exact: true }).click() });
  assert.deepEqual(found, []);
}

test("the public’s pages", async () => {
  const page = await site.newPage();
  await walk(page, async ({ look }) => {
    for (const path of PAGES) {
      assert.equal((await page.goto(path)).status(), path === "/nowhere" ? 404 : 200, path);
      await look();
    }
  });
});

test("a chart that loses its table is noticed", async () => {
  const page = await site.newPage();
  for (const path of ["/games/tanpan/odds", "/timeline"]) {
    await page.goto(path);
    await page.locator("table").evaluateAll((tables) => tables.forEach((table) => table.remove()));
    assert.match((await barriers(page)).join(), /no table for/, path);
  }
});

test("a draft’s faults, and a draft in play", async () => {
  const page = await site.newPage();
  await walk(page, async ({ look, press }) => {
    await page.goto("/games/icasluhe/workbench?mechanism=tally");
    await page.locator('[name="lots.0.count"]').fill("5");
    await look(".finding");
    await press("Count them as nothing");
    await press("Play it");
    await look("#play");
  });
});

test("the curators’ forms, and the pages that their changes make", async () => {
  const page = await site.signIn("ada");
  const [record, game] = ["/evidence/DLP.Evidence.1442", "/games/tugi-epfe"];
  const fill = async (values) => {
    for (const [name, value] of Object.entries(values)) await page.locator(`[name="${name}"]`).fill(value);
  };
  await walk(page, async ({ look, visit, press }) => {
    await page.goto("/curate/new/source");
    await press("Save");
    await look(".fault");

    await visit("/games/tugi-epfe/workbench?from=tugi-epfe", "#publish");
    await fill({ "counts.1.points": "11", name: "tugi-epfe", reason: "Misread" });
    await press("Publish the draft");
    await page.waitForURL(/revision=2/);
    await visit(`${game}/history?ruleset=tugi-epfe`, ".changes");

    await visit(`/curate${game}`, ".editor");
    const said = { "accounts.0.text": "Our telling.", "accounts.0.by": "A council", "notices.0.text": "Ask first.", "notices.0.by": "A council" };
    await fill({ ...said, reason: "Asked" });
    await page.getByLabel("Play and simulation switched off").check();
    await press("Save");
    await look(".own-account");
    await visit(`${game}/history/1`, ".notice");

    await visit(`/curate${record}/attach`, "#file");
    await page.setInputFiles("#file", { name: "page.png", mimeType: "image/png", buffer: await page.screenshot() });
    await fill({ caption: "A page" });
    await press("Attach");
    await look(".scans img");

    await page.goto(`/curate${record}`);
    const other = await site.signIn("bo");
    await other.goto(`/curate${record}`);
    for (const [name, value] of [["rules", "Theirs."], ["coarsened.degrees", "2"], ["reason", "Asked"]]) await other.fill(`[name="${name}"]`, value);
    await other.getByRole("button", { name: "Save" }).click();
    await other.locator("#telltales").waitFor();
    await other.close();
    await fill({ rules: "Ours.", reason: "Shorter" });
    await press("Save");
    await look(".conflict");

    await visit(`${record}/history`, ".changes");
    await visit(`${record}?revision=1`, ".notice");
    await visit(`/curate${record}/restore?revision=1`, ".changes");
    await visit("/curate/sources/walker-1905/withdraw", "#reason");
    await fill({ reason: "A test" });
    await press("Withdraw");
    await page.waitForURL(/history/);
    await visit("/sources/walker-1905", "text=was withdrawn");

    await visit("/curate/import", "#files");
    await page.setInputFiles("#files", { name: "rows.csv", mimeType: "text/csv", buffer: Buffer.from("game,date\nHoop,03/04/1901\n") });
    await press("Check the files");
    await look("#problems");
    await press("Apply the import");
    await page.getByRole("link", { name: "Mend the problems" }).click();
    await look("text=1 record keeps");
    await visit("/curate", "#veiled");

    const twins = ["Darts", "Dartz"].map((word) => `Hoop,"Lee, A. 1901. Hoops and ${word}. London: Orr."\n`);
    await page.goto("/curate/import");
    await page.setInputFiles("#files", { name: "twins.csv", mimeType: "text/csv", buffer: Buffer.from(`game,source\n${twins.join("")}`) });
    await press("Check the files");
    await press("Apply the import");
    await page.waitForURL(/apply/);
    await visit("/curate/references", ".source-card dl");
    await visit("/curate/references/pairs", "#pairs li");
    await page.getByRole("link", { name: "Compare and merge Lee 1901" }).click();
    await look(".merge-sides");
    await fill({ reason: "One book" });
    await press("Merge");
    await look("dd.merged");
  });
});
