// A stream sends a page again at each change. This leaves out what the browsers show already, or do not show yet.
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";

/** What fills the element with this id. */
export type Part = readonly [id: string, inside: Child];

interface StandIn {
  readonly key: string;
  /** An empty element that tells a browser to keep the one that it has. */
  readonly html: string;
}

/** The elements that a stream's browsers show in one part, by component and props. */
export type StandIns = ReadonlyMap<string, StandIn>;

interface Drawing {
  readonly before: StandIns | undefined;
  readonly standIns: Map<string, StandIn>;
  /** By stand-in: the elements that the browsers lack. */
  readonly lacking: Map<string, string>;
  readonly hiddenParts: Part[];
}

interface Redrawn {
  /** The part, with a stand-in for each element that can have one. */
  readonly outline: string;
  /** The outline with the elements that the browsers lack, if there are any. */
  readonly filled: string | undefined;
  readonly standIns: StandIns;
  /** The parts inside it that are out of sight. They have not been drawn. */
  readonly hiddenParts: readonly Part[];
}

const STAND_INS = /<\w+ id="[^"]+" data-same><\/\w+>/g;
let drawing: Drawing | undefined;

export function toHtml(child: Child): string {
  // biome-ignore lint/complexity/noUselessFragments: the fragment escapes a child that is plain text
  return String(<>{child}</>);
}

export function redraw(inside: Child, before: StandIns | undefined): Redrawn {
  const now: Drawing = { before, standIns: new Map(), lacking: new Map(), hiddenParts: [] };
  const { standIns, lacking, hiddenParts } = now;
  const outline = within(now, inside);
  const filled = lacking.size > 0 ? outline.replace(STAND_INS, (one) => lacking.get(one) ?? one) : undefined;
  return { outline, filled, standIns, hiddenParts };
}

/** The HTML of `draw`, which `key` names. While redrawing, an element with an id is drawn only if the browsers lack it. */
export function unlessShown(key: string, draw: () => string): string {
  if (!drawing) return draw();
  let standIn = drawing.before?.get(key);
  if (!standIn) {
    const html = draw();
    const [, tag, id] = /^<(\w+)[^>]*? id="([^"]+)"/.exec(html) ?? [];
    if (!id) return html;
    standIn = { key, html: flat(`<${tag} id="${id}" data-same></${tag}>`) };
    drawing.lacking.set(standIn.html, html);
  }
  drawing.standIns.set(standIn.key, standIn);
  return standIn.html;
}

/** Draws with nothing left out, even in the middle of a redrawing. */
export function drawWhole(child: Child): string {
  return flat(within(undefined, child));
}

/** For what is usually out of sight. A browser fills it in just after it has shown the rest of a change. */
export function FilledLater(props: { id: string; class?: string; children: Child }): JSX.Element {
  drawing?.hiddenParts.push([props.id, props.children]);
  return (
    <div id={props.id} class={props.class} hx-morph-skip-children>
      {!drawing && props.children}
    </div>
  );
}

/** A string that was joined or cut keeps all that it came from in memory. A copy through bytes does not. */
function flat(text: string): string {
  return Buffer.from(text).toString();
}

function within(context: Drawing | undefined, child: Child): string {
  const outer = drawing;
  drawing = context;
  try {
    return toHtml(child);
  } finally {
    drawing = outer;
  }
}
