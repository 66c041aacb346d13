// Morphs what a page's stream sends into the page, so that typed text and focus survive.
import { countDown } from "./countdown.browser.ts";
import { holdsUnsavedText } from "./editing.browser.ts";
import { followStream } from "./stream.browser.ts";

async function redraw(text: string): Promise<void> {
  await htmx.swap({ text, sourceElement: document.body });
  document.dispatchEvent(new Event("live:redrawn"));
}

function purposeOf({ name, type, value }: HTMLInputElement): string {
  return type === "radio" || type === "checkbox" ? `${name} ${value}` : name;
}

function beforeMorph(_: Element, { oldNode: old, newNode: next }: { oldNode: Element; newNode: Element }): void {
  // htmx would put a new saved value over the typing in any box but the one that has the focus.
  if (holdsUnsavedText(old)) old.defaultValue = (next as HTMLInputElement).defaultValue;
  // A redraw may reuse an input for another question, and the old answer must not come with it.
  if (!(old instanceof HTMLInputElement && next instanceof HTMLInputElement)) return;
  if (purposeOf(old) !== purposeOf(next)) Object.assign(old, { checked: next.checked, value: next.value });
}

htmx.registerExtension("redraw", { htmx_before_morph_node: beforeMorph });
document.addEventListener("htmx:before:settle", ({ target }) => countDown(target as Element));

if (document.getElementById("live")) {
  const banner = document.getElementById("stale") as HTMLElement;
  followStream(redraw, (stale) => banner.toggleAttribute("hidden", !stale));
  requestAnimationFrame(() => setTimeout(() => document.documentElement.classList.add("laid-out")));
}
