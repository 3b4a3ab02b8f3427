// A downloaded figure opens by itself.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { openSite } from "./site.js";

const site = await openSite();
const folder = mkdtempSync(join(tmpdir(), "ludarium-figures-"));
after(() => rmSync(folder, { recursive: true }));

/** What is wrong with the file that is open: not SVG, unstyled, or with words off its edge. */
function faults() {
  const root = document.documentElement;
  if (root.localName !== "svg" || document.querySelector("parsererror")) return ["not well formed"];
  const edge = root.getBoundingClientRect();
  const isCut = (text) => {
    const { left, right, bottom } = text.getBoundingClientRect();
    return left < 0 || right > edge.right || bottom > edge.bottom;
  };
  const cut = [...document.querySelectorAll("text")].filter(isCut).map((text) => `cut: ${text.textContent}`);
  return getComputedStyle(document.querySelector(".paper")).fill === "rgb(255, 255, 255)" ? cut : ["unstyled"];
}

for (const path of ["/map?lat=35&lon=-107&zoom=4", "/timeline", "/games/hubbub/throws", "/games/tugi-epfe/simulate?games=100", "/games/tugi-epfe/compare"]) {
  test(`the figures of ${path}`, async () => {
    const [page, viewer] = [await site.newPage(), await site.newPage({ offline: true })];
    await page.goto(path);
    const links = await page.getByRole("link", { name: "Download as SVG" }).all();
    assert.ok(links.length > 0);
    for (const link of links) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      const file = join(folder, download.suggestedFilename());
      await download.saveAs(file);
      await viewer.goto(pathToFileURL(file).href);
      assert.deepEqual(await viewer.evaluate(faults), [], file);
    }
    assert.deepEqual(viewer.faults, []);
  });
}
