// Buttons and fields that need a script: copying, printing, and sending a form on change.

/**
 * Shows the buttons that are hidden from a browser without scripts.
 * @param {ParentNode} root
 * @returns {void}
 */
export function revealButtons(root) {
  for (const button of root.querySelectorAll("button[hidden]")) button.removeAttribute("hidden");
}

/**
 * Puts an element's text on the clipboard. A reference goes as HTML too, which keeps its italics.
 * @param {HTMLElement} source
 * @returns {Promise<void>}
 */
function write(source) {
  const text = source.innerText.trim();
  if (!source.querySelector("i") || !("ClipboardItem" in window)) return navigator.clipboard.writeText(text);
  const html = `<meta charset="utf-8">${source.innerHTML.trim()}`;
  const item = new ClipboardItem({
    "text/plain": new Blob([text], { type: "text/plain" }),
    "text/html": new Blob([html], { type: "text/html" }),
  });
  return navigator.clipboard.write([item]);
}

/**
 * Copies a button's text, or selects it where the browser allows no copying.
 * @param {HTMLElement} button
 * @returns {Promise<void>}
 */
async function copy(button) {
  const source = document.getElementById(button.dataset.copy ?? "");
  if (!source) return;
  const label = (button.dataset.label ??= button.textContent ?? "");
  try {
    await write(source);
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(source);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = label), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.matches("[data-copy]")) void copy(target);
  if (target instanceof HTMLElement && target.matches("[data-print]")) print();
});

document.addEventListener("change", ({ target }) => {
  const field = target instanceof HTMLSelectElement || target instanceof HTMLInputElement;
  if (field && target.matches("[data-submit]")) target.form?.requestSubmit();
});

revealButtons(document);
