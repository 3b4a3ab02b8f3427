// A game's tabs on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openSite } from "./site.js";

const site = await openSite();

test("the tabs take one line, and one tap shows the evidence or the sources", async () => {
  const page = await site.newPage({ viewport: { width: 360, height: 640 }, javaScriptEnabled: false });
  await page.goto("/games/hubbub/throws");
  const tabs = page.getByRole("navigation", { name: "This game" });
  assert.ok((await tabs.boundingBox()).height < 60);
  for (const name of ["Evidence", "Sources"]) {
    await tabs.getByRole("link", { name }).click();
    await page.waitForURL(`**/hubbub#${name.toLowerCase()}`);
    const [bar, first] = [await tabs.boundingBox(), await page.locator(":target h3").first().boundingBox()];
    assert.equal(Math.round(bar.y), 0, "the tabs stay in sight");
    assert.ok(first.y > bar.height && first.y < 320, `${name} at ${first.y}`);
  }
});
