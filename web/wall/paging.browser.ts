// A board's rows flow into columns that run off to the right. This finds the largest type in which they all fit.
// If even the smallest readable type is too large, it turns them a screenful at a time, unattended.
const TURN_MS = 8000;
/** Of the wall's own type size, largest first. */
const SIZES = [1.45, 1.3, 1.15, 1, 0.9, 0.8, 0.72, 0.65, 0.58];
const OWN_SIZES: Readonly<Record<string, number[]>> = {
  winners: [3.4, 2.6, 2, ...SIZES],
  champions: [6, 5.2, 4.5, 3.9, 3.4, 3, 2.6, 2.3, 2, 1.7, ...SIZES],
};
const PAGED_SIZE = 0.8;
/** The Secrets have a narrow board while they stand beside the pairings. */
const PAGED_SIZE_BESIDE = 0.65;
const SMALLEST_PX = 14;
const MOST_ROWS_THAT_FIT = 250;
/** What a row holds beside its name: a place or a table, and the Secrets. */
const BESIDE_NAME_EM = 5;
/** A longer word may be split, so that one odd name does not shrink the whole board. */
const LONGEST_WORD = 24;
const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
let turns = 0;

function layoutOf(list: HTMLElement): { pages: number; step: number; spills: boolean } {
  const [first, last] = [list.firstElementChild, list.lastElementChild];
  const step = list.getBoundingClientRect().width + (Number.parseFloat(getComputedStyle(list).columnGap) || 0);
  const span = (last?.getBoundingClientRect().right ?? 0) - (first?.getBoundingClientRect().left ?? 0);
  return {
    pages: Math.floor(Math.max(0, span - 2) / step) + 1,
    step,
    // A row that is taller than the board is split between columns.
    spills:
      list.scrollHeight > list.clientHeight + 1 || [...list.children].some((row) => row.getClientRects().length > 1),
  };
}

/** The width in em of a row that splits no word of any name. */
function rowWidth(list: HTMLElement): number {
  const names = [...list.querySelectorAll(".name")];
  const words = names.flatMap(({ textContent }) => textContent?.split(/[\s-]/) ?? []);
  const { fontWeight, fontFamily } = getComputedStyle(names[0] ?? list);
  ruler.font = `${fontWeight} 100px ${fontFamily}`;
  const widths = words
    .filter(({ length }) => length <= LONGEST_WORD)
    .map((word) => ruler.measureText(word).width / 100);
  return (
    widths.reduce((most, width) => Math.max(most, width), 0) + (list.querySelector(".lead") ? BESIDE_NAME_EM : 0.5)
  );
}

/** The size is kept on the root, since a redraw would wipe it from the board. */
function fit(board: Element, list: HTMLElement): void {
  const set = (name: string, em: number): void =>
    document.documentElement.style.setProperty(`--${board.id}-${name}`, `${em}em`);
  const row = rowWidth(list);
  set("row", row);
  const sizes = list.childElementCount > MOST_ROWS_THAT_FIT ? [] : (OWN_SIZES[board.id] ?? SIZES);
  const wallPx = Number.parseFloat(getComputedStyle(board).fontSize);
  const fits = sizes.some((size) => {
    if (size * wallPx < SMALLEST_PX || size * wallPx * row > list.clientWidth) return false;
    set("size", size);
    const { pages, spills } = layoutOf(list);
    return pages === 1 && !spills;
  });
  if (!fits) set("size", board.matches(".boards > * + .board") ? PAGED_SIZE_BESIDE : PAGED_SIZE);
}

function showPages(): void {
  for (const board of document.querySelectorAll(".board")) {
    const list = board.querySelector("ul") as HTMLElement;
    const counter = board.querySelector(".page") as HTMLElement;
    fit(board, list);
    const { pages, step } = layoutOf(list);
    const page = turns % pages;
    list.scrollLeft = page * step;
    const label = pages > 1 ? `${page + 1} / ${pages}` : "";
    if (counter.textContent !== label) counter.textContent = label;
  }
}

const live = document.getElementById("live") as HTMLElement;
setInterval(() => {
  turns++;
  showPages();
}, TURN_MS);
// The clock's digits change every second, and move no row.
new MutationObserver((changes) => {
  const outsideClock = ({ target }: MutationRecord): boolean =>
    !(target instanceof Element && target.matches(".countdown"));
  if (changes.some(outsideClock)) showPages();
}).observe(live, { subtree: true, childList: true, characterData: true });
new ResizeObserver(showPages).observe(live);
document.fonts.addEventListener("loadingdone", showPages);
showPages();
