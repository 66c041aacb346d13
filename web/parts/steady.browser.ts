// Marks a control aria-disabled for a moment when it has appeared, moved or changed its meaning.

interface Seen {
  readonly element: HTMLElement;
  readonly meaning: string;
  readonly sends: boolean;
  readonly box: DOMRect;
  /** It takes no tap before this time. */
  heldUntil: number;
}

/** Also how long a change that the person made themselves holds a control. */
export const DOUBLE_TAP_MS = 500;
/** A change that nobody here expected takes longer to notice. */
const SURPRISE_MS = 1000;
const MOVED_PX = 12;
const SENDERS = "[hx-post]:not(form), form[hx-post] [type=submit], [data-closes] > summary";
/** These are held only when they take the place of a sender, so that a busy page stays easy to get around. */
const OTHERS = "a[href], button:not([data-instant] *), summary";
const NON_SENDERS = `:is(${OTHERS}):not(${SENDERS})`;
export const CONTROLS = `${SENDERS}, ${OTHERS}`;

/** Every sender, and each other control that is held. Measuring makes the browser lay the page out, so no more are kept. */
let seen: Seen[] = [];
/** Where senders were until someone else changed the page. */
let vacated: { readonly box: DOMRect; readonly until: number }[] = [];
const main = document.querySelector("main") as HTMLElement;
/** What may have been marked. The page itself starts so, until its scripts have loaded. */
let marked: Element[] = [main];
let acted = -Infinity;
let timer = 0;
const unanswered: string[] = [];

export function withoutVersion(fields: string): string {
  return fields.replace(/version\\?":\d+/g, "");
}

/** What a control does and says. A new version alone changes nothing, nor does a repeater's next value. */
export function meaningOf(control: HTMLElement): string {
  const { fields, means, repeats } = control.dataset;
  const form = control.closest("form");
  const to = control.getAttribute("hx-post") ?? control.getAttribute("href") ?? form?.getAttribute("hx-post");
  const sends = repeats === undefined ? withoutVersion(`${form?.dataset.fields} ${fields}`) : "";
  const label = control.getAttribute("aria-label") ?? control.textContent;
  return [control.closest("[id]")?.id, to, sends, means, label].join(" ");
}

function look(element: HTMLElement): Seen[] {
  if (element.closest(":disabled, details:not([open]) > :not(summary)")) return [];
  const box = element.getBoundingClientRect();
  if (box.width === 0) return [];
  return [{ element, box, meaning: meaningOf(element), sends: element.matches(SENDERS), heldUntil: 0 }];
}

function survey(selector: string): Seen[] {
  return [...document.querySelectorAll<HTMLElement>(selector)].flatMap(look);
}

function samePlace(one: DOMRect, other: DOMRect): boolean {
  return Math.abs(one.x - other.x) < MOVED_PX && Math.abs(one.y - other.y) < MOVED_PX;
}

function overlap(one: DOMRect, other: DOMRect): boolean {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** Scrolling moves everything, and surprises nobody. */
function measure(): void {
  seen = seen.map((one) => ({ ...one, box: one.element.getBoundingClientRect() }));
}

/** Holds whatever differs from the last look at the page. */
function compare(): void {
  const now = performance.now();
  const expected = unanswered.length > 0 || now - acted < DOUBLE_TAP_MS;
  const until = now + (expected ? DOUBLE_TAP_MS : SURPRISE_MS);
  const before = new Map<string, Seen[]>();
  for (const one of seen) before.set(one.meaning, [...(before.get(one.meaning) ?? []), one]);
  const gone = new Set(seen.filter(({ sends }) => sends));
  const carryOver = (one: Seen): Seen => {
    const was = before.get(one.meaning)?.find(({ box }) => samePlace(box, one.box));
    if (was) gone.delete(was);
    return { ...one, heldUntil: was?.heldUntil ?? (one.sends ? until : 0) };
  };
  const senders = survey(SENDERS).map(carryOver);
  const places = [...gone].map(({ box }) => box).filter((box) => box.bottom > 0 && box.top < innerHeight);
  const others = places.length > 0 || seen.some(({ sends }) => !sends) ? survey(NON_SENDERS).map(carryOver) : [];
  for (const one of [...senders, ...others]) {
    if (places.some((box) => overlap(box, one.box))) one.heldUntil = Math.max(one.heldUntil, until);
  }
  seen = [...senders, ...others.filter(({ heldUntil, meaning }) => heldUntil > now || unanswered.includes(meaning))];
  vacated = [...vacated.filter((one) => one.until > now), ...(expected ? [] : places.map((box) => ({ box, until })))];
  mark();
}

function flag(element: Element, name: string, on: boolean): void {
  if (element.hasAttribute(name) === on) return;
  if (on) element.setAttribute(name, "true");
  else element.removeAttribute(name);
}

function mark(): void {
  const now = performance.now();
  let next = Infinity;
  const unseen = new Set(marked);
  marked = seen.map(({ element }) => element);
  for (const { element, meaning, heldUntil } of seen) {
    const busy = unanswered.includes(meaning);
    flag(element, "aria-busy", busy);
    flag(element, "aria-disabled", heldUntil > now || (busy && !("repeats" in element.dataset)));
    unseen.delete(element);
    if (heldUntil > now) next = Math.min(next, heldUntil);
  }
  for (const element of unseen) for (const name of ["aria-disabled", "aria-busy"]) flag(element, name, false);
  clearTimeout(timer);
  if (next < Infinity) timer = setTimeout(mark, next - now + 1);
}

/** Holds a control that was just tapped, so that the second half of a double tap does nothing. */
export function hold(control: HTMLElement): void {
  if (control.matches(NON_SENDERS) && !seen.some(({ element }) => element === control)) seen.push(...look(control));
  measure();
  acted = performance.now();
  const one = seen.find(({ element }) => element === control);
  if (one && !("repeats" in one.element.dataset)) one.heldUntil = acted + DOUBLE_TAP_MS;
  mark();
}

/** Shows that a control is waiting for its answer. Until then, and through a double tap, it takes no other. */
export async function whileWaiting<T>(control: HTMLElement, answer: Promise<T>): Promise<T> {
  const meaning = meaningOf(control);
  unanswered.push(meaning);
  hold(control);
  try {
    return await answer;
  } finally {
    unanswered.splice(unanswered.indexOf(meaning), 1);
    acted = performance.now();
    mark();
  }
}

/** Follows a control through redraws, which may give its element to another. */
export function follow(control: HTMLElement): () => HTMLElement | undefined {
  const wanted = meaningOf(control);
  return () => seen.find(({ meaning }) => meaning === wanted)?.element;
}

export function isSteady(meaning: string): boolean {
  const known = seen.some((one) => one.meaning === meaning) ? seen : survey(NON_SENDERS);
  return known.some((one) => one.meaning === meaning && one.heldUntil <= performance.now());
}

/** Whether a sender stood at this point of the screen until someone else's change, a moment ago. */
export function justVacated(x: number, y: number): boolean {
  return vacated.some(({ box, until }) => until > performance.now() && overlap(box, new DOMRect(x, y, 1, 1)));
}

for (const type of ["scroll", "resize", "htmx:before:swap"]) {
  window.addEventListener(type, measure, { capture: true, passive: true });
}

new MutationObserver(compare).observe(main, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["open", "hidden", "disabled", "class", "hx-post", "data-fields", "data-means"],
});
// The tap that opened this page may have a second half.
acted = performance.now();
compare();
