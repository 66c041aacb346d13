// Keeps the picture on the page in step with the marks in its live part, and hands it over.
import { say } from "../parts/toast.browser.ts";
import type { Keepsake } from "./marks.ts";
import { paint } from "./paint.browser.ts";

const holder = document.getElementById("keepsake") as HTMLElement;
const [image, save, share] = ["img", "a", "button"].map((tag) => holder.querySelector(tag)) as [
  HTMLImageElement,
  HTMLAnchorElement,
  HTMLButtonElement,
];
let wanted: string | undefined;
let files: File[] = [];

async function repaint(): Promise<void> {
  const marks = document.getElementById("marks")?.dataset.keepsake;
  if (marks === wanted) return;
  wanted = marks;
  // The old picture goes at once, so that nobody saves it while the new one is painted.
  holder.classList.remove("painted");
  if (!marks) return;
  const keepsake: Keepsake = JSON.parse(marks);
  const file = await paint(keepsake).catch(() => undefined);
  if (marks !== wanted) return;
  if (!file) {
    wanted = undefined;
    return say("The picture could not be drawn. Check the connection, and reload the page.", true);
  }
  URL.revokeObjectURL(image.src);
  Object.assign(image, { src: URL.createObjectURL(file), alt: keepsake.says });
  Object.assign(save, { href: image.src, download: file.name });
  files = [file];
  // Only HTTPS pages can share.
  share.hidden = !navigator.canShare?.({ files });
  save.classList.toggle("primary", share.hidden);
  holder.classList.add("painted");
}

/** `navigator.clipboard` needs HTTPS, which a hall has not. This works with and without. */
function copy(words: HTMLElement): void {
  getSelection()?.selectAllChildren(words);
  if (document.execCommand("copy")) say("Copied. Paste it into your chat.", false);
  else say("The text is selected. Copy it from your browser's menu.", true);
}

share.addEventListener("click", () =>
  navigator.share({ files }).catch(({ name }: DOMException) => {
    // These two mean that the person closed the sheet, or that it is open already.
    if (name !== "AbortError" && name !== "InvalidStateError") say("It could not be shared. Save it instead.", true);
  }),
);
document.addEventListener("click", ({ target }) => {
  if ((target as Element).id === "copy") copy(document.getElementById("words") as HTMLElement);
});
// Left to itself, the browser would copy the page's pale type with the words.
document.addEventListener("copy", (event) => {
  event.clipboardData?.setData("text/plain", String(getSelection()));
  event.preventDefault();
});
document.addEventListener("live:redrawn", repaint);
void repaint();
