// Keeps a live page honest: follows its stream, says when that has gone quiet, reconnects, and runs its countdowns.
const SILENCE_MS = 5000;
/** How long a page that was just opened or shown again may go without its stream before it says so. */
const OPENING_MS = 1000;
const RETRY_MS = 500;
const banner = document.getElementById("stale") as HTMLElement;
const address = document.getElementById("live")?.dataset.stream;
let stream: EventSource | undefined;
let warning = 0;
let retry = 0;
/** Parts that are out of sight, and have yet to be filled in. */
let hiddenParts = "";
let heardSinceTap = true;

function warnIn(ms: number): void {
  clearTimeout(warning);
  warning = setTimeout(() => {
    banner.hidden = false;
  }, ms);
}

function connectIn(ms: number): void {
  clearTimeout(retry);
  retry = setTimeout(connect, ms);
}

// A phone can lose the stream with no error, so silence also makes a new connection.
function heard(): void {
  banner.hidden = true;
  heardSinceTap = true;
  warnIn(SILENCE_MS);
  connectIn(SILENCE_MS);
}

async function redraw(text: string): Promise<void> {
  await htmx.swap({ text, sourceElement: document.body });
  document.dispatchEvent(new Event("live:redrawn"));
}

function fillHidden(): void {
  const text = hiddenParts;
  hiddenParts = "";
  if (text) void redraw(text);
}

/** Most of a table screen is in closed drawers, and a verdict must not wait for them. */
function fillAfterFrame(text: string): void {
  hiddenParts += text;
  if (document.querySelector("[data-closes][open]")) fillHidden();
  else requestAnimationFrame(() => setTimeout(fillHidden));
}

/** EventSource does not say why it was turned away. A revoked link must not go on showing its page. */
async function reloadIfSignedOut(): Promise<void> {
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  if (reply?.status === 401 || reply?.status === 403) location.reload();
}

function connect(): void {
  stream?.close();
  const source = new EventSource(address as string);
  let opened = false;
  stream = source;
  connectIn(SILENCE_MS);
  source.addEventListener("open", () => {
    opened = true;
  });
  for (const type of ["message", "hidden", "heartbeat"]) source.addEventListener(type, heard);
  source.addEventListener("message", ({ data }) => redraw(data));
  source.addEventListener("hidden", ({ data }) => fillAfterFrame(data));
  source.addEventListener("error", () => {
    if (!opened && source.readyState === EventSource.CLOSED) void reloadIfSignedOut();
    source.close();
    // A stream that opened and ended may be a fifth tab's poll, so the next try decides.
    warnIn(opened ? RETRY_MS + OPENING_MS : 0);
    connectIn(RETRY_MS);
  });
}

/** A hidden tab gives up its connection, since a browser has only six. */
function followWhileShown(): void {
  stream?.close();
  clearTimeout(warning);
  clearTimeout(retry);
  if (document.hidden) return;
  warnIn(OPENING_MS);
  connect();
}

function purposeOf({ name, type, value }: HTMLInputElement): string {
  return type === "radio" || type === "checkbox" ? `${name} ${value}` : name;
}

/** A redraw may reuse an input for another question, and the old answer must not come with it. */
function dropAnswer(old: Element, next: Element): void {
  if (!(old instanceof HTMLInputElement && next instanceof HTMLInputElement)) return;
  if (purposeOf(old) !== purposeOf(next)) Object.assign(old, { checked: next.checked, value: next.value });
}

htmx.registerExtension("redraw", {
  htmx_before_morph_node(_: Element, { oldNode, newNode }: { oldNode: Element; newNode: Element }): boolean {
    dropAnswer(oldNode, newNode);
    // A stream sends an empty stand-in for an element that has not changed.
    return !newNode.hasAttribute("data-same");
  },
});

if (address) {
  document.addEventListener("visibilitychange", followWhileShown);
  window.addEventListener("online", followWhileShown);
  document.addEventListener("tap:sent", () => {
    heardSinceTap = false;
  });
  // Someone whose tap was saved but not drawn would make it again.
  document.addEventListener("tap:answered", ({ detail }) => detail.accepted && !heardSinceTap && connectIn(RETRY_MS));
  followWhileShown();
  requestAnimationFrame(() => setTimeout(() => document.documentElement.classList.add("laid-out")));
}

function timeLeft(ms: number, running: boolean): string {
  const seconds = Math.abs(Math.ceil(ms / 1000));
  const digits = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return `${ms <= 0 ? "Time +" : ""}${digits}${running ? "" : " paused"}`;
}

function age(ms: number): string {
  return ms < 60_000 ? `${Math.floor(ms / 1000)} s ago` : `${Math.floor(ms / 60_000)} min ago`;
}

const received = new WeakMap<Element, { told: string; at: number }>();

function countDown(within: ParentNode = document): void {
  const now = performance.now();
  for (const face of within.querySelectorAll<HTMLElement>("[data-remaining]")) {
    const { remaining, running } = face.dataset;
    const told = `${remaining} ${running}`;
    if (received.get(face)?.told !== told) received.set(face, { told, at: now });
    const left = Number(remaining) - (running === "true" ? now - (received.get(face)?.at ?? now) : 0);
    const text = face.matches(".age") ? age(-left) : timeLeft(left, running === "true");
    if (face.textContent !== text) face.textContent = text;
    face.classList.toggle("late", left < 600_000);
    face.classList.toggle("over", left <= 0);
  }
}

countDown();
setInterval(() => countDown(), 250);
document.addEventListener("htmx:before:settle", ({ target }) => countDown(target as Element));
