// A curator builds an entry from nothing, and a visitor then finds it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openSite } from "./site.js";

const site = await openSite();
const password = "four marked sticks";
site.run(["curator", "add", "keeper"], password);

const field = (page, label) => page.getByLabel(label, { exact: true });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

async function fill(page, values) {
  for (const [label, value] of Object.entries(values)) await field(page, label).fill(value);
}

test("a curator adds a source, a game, its evidence, a scan and a ruleset, and a visitor plays it", async () => {
  const page = await site.newPage({ javaScriptEnabled: false });
  await page.goto("/");
  await follow(page, "For curators");
  await fill(page, { Name: "keeper", Password: password });
  await press(page, "Sign in");

  await follow(page, "Add a source");
  await fill(page, { Title: "A test notebook", Year: "1950" });
  await fill(page.getByRole("group", { name: "Author 1" }), { "Family name": "Test" });
  await press(page, "Save");

  await follow(page, "Curator’s desk");
  await follow(page, "Add a game");
  await fill(page, { Name: "Test sticks", Summary: "A game made up for this test." });
  await press(page, "Add another name");
  await field(page, "Name").last().fill("Second name");
  await press(page, "Save");
  const game = page.url();

  await follow(page, "Add evidence");
  await fill(page, { Source: "Test 1950", Pages: "12", "Date as recorded": "03/04/1901", Coordinates: "35.97, -106.09" });
  await press(page, "Save");
  assert.match(await page.locator(".fault").innerText(), /either way round/);
  await field(page, "What it means").fill("3 April 1901");
  await page.getByRole("button", { name: "Check how it reads" }).first().click();
  assert.match(await page.locator(".understood").first().innerText(), /1901-04-03/);
  await press(page, "Save");

  const buffer = await page.screenshot();
  await follow(page, "Attach a scan");
  await field(page, "File").setInputFiles({ name: "page.png", mimeType: "image/png", buffer });
  await fill(page, { Caption: "Page 12", Credit: "The test", Rights: "CC0" });
  await press(page, "Attach");

  await page.goto(game);
  await follow(page, "Workbench");
  await follow(page, "A race round a circuit");
  await page.getByLabel("Why, for the history").fill("A first reconstruction");
  await press(page, "Publish the draft");
  await press(page, "Sign out");

  const visitor = await site.newPage();
  await visitor.goto(game);
  assert.equal(await visitor.getByRole("link", { name: "Edit", exact: true }).count(), 0);
  await visitor.locator("#do-t").click();
  await visitor.locator(".log li").first().waitFor({ state: "attached" });
  assert.deepEqual(visitor.faults, []);

  await visitor.goto(game);
  await visitor.locator("#evidence a[href^='/evidence/test-sticks--']").first().click();
  const scan = visitor.getByRole("img", { name: /Page 12/ });
  await scan.scrollIntoViewIfNeeded();
  assert.equal(await scan.evaluate((image) => image.decode().then(() => image.naturalWidth)), 640);
  const [file] = await Promise.all([visitor.waitForResponse(/reproductions/), scan.click()]);
  assert.equal(file.headers()["content-type"], "image/png");
});

for (const javaScriptEnabled of [true, false]) {
  test(`Back from a link gives the form with what was typed, ${javaScriptEnabled ? "with" : "without"} scripts`, async () => {
    const page = await site.signIn(`back-${javaScriptEnabled}`, { javaScriptEnabled });
    await page.goto("/curate/new/game");
    await fill(page, { Name: "Typed before" });
    await press(page, "Add another name");
    await field(page, "Name").last().fill("Typed after");
    await follow(page, "Curator’s desk");
    await page.goBack();
    assert.equal(await field(page, "Name").first().inputValue(), "Typed before");
    assert.equal(await field(page, "Name").last().inputValue(), "Typed after");

    await press(page, "Sign out");
    await page.waitForURL("/");
    await assert.rejects(page.goBack(), /ERR_CACHE_MISS/);
  });
}
