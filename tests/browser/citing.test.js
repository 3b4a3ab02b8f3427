// Copying a reference.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openSite } from "./site.js";

const site = await openSite();

test("a copied reference keeps its italics, and is plain where only text can be pasted", async () => {
  const page = await site.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto("/sources/walker-1905");
  await page.getByRole("button", { name: /^Copy/ }).first().click();
  await page.getByText("Copied").waitFor();
  const [html, text] = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return Promise.all(["text/html", "text/plain"].map(async (type) => (await item.getType(type)).text()));
  });
  assert.match(html, /<i[^>]*>Journal of American Folk-Lore<\/i>/);
  assert.match(text, /^Walker, .*Sioux Games[^<]*$/);
});
