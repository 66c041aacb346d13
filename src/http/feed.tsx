import { hash } from "node:crypto";
import type { Child } from "hono/jsx";
import { Announcements } from "../../web/parts/announcements.tsx";
import { type Part, redraw, type StandIns } from "../../web/parts/redrawing.tsx";
import type { Changed, Topic } from "../event/changes.ts";
import type { Announcement } from "../rules/tournament/announcements.ts";
import type { Feed } from "./streams.ts";

/** The part of a page that follows the event. */
export interface Live {
  /** Viewers with one key share one drawing, so the key names everything that `draw` depends on. Role is added. */
  readonly key: string;
  readonly topics: readonly Topic[];
  draw(): Child;
  /** Every live page carries the announcements. A table's own page hears of time by that table's clock. */
  readonly table?: number;
  /** For a change outside `topics`: the new insides of just the elements that it touches. */
  patch?(changed: Changed): Iterable<Part>;
}

/** What a stream's browsers were last sent of one part. */
interface Shown {
  readonly digest: string;
  readonly standIns: StandIns;
}

/** Turns each change into the events that bring one page up to date. */
export function feedOf(key: string, live: Live, announcements: () => Announcement[]): Feed {
  let shown = new Map<string, Shown>();
  /** The insides of closed drawers, which wait to be drawn. */
  let hidden: Part[] = [];
  let announced = "";

  function partsFor(changed: Changed | null): Part[] {
    const whole = changed === null || live.topics.some((topic) => changed.has(topic));
    if (whole) hidden = [];
    const parts: Part[] = whole ? [["live", live.draw()]] : [...(live.patch?.(changed) ?? [])];
    if (!changed || changed.has("announcements") || changed.has("seating") || (whole && live.table !== undefined)) {
      const list = announcements();
      const now = JSON.stringify(list);
      if (now !== announced) parts.push(["announcements", <Announcements list={list} />]);
      announced = now;
    }
    return parts;
  }

  /** Draws a part against what browsers showed `before`, and returns its line if it differs. */
  function lineFor([id, inside]: Part, before: ReadonlyMap<string, Shown>): string {
    const last = before.get(id);
    const { outline, filled, standIns, hiddenParts } = redraw(inside, last?.standIns);
    const digest = hash("sha1", outline);
    shown.set(id, { digest, standIns });
    for (const [inner] of hiddenParts) {
      const kept = before.get(inner);
      if (kept) shown.set(inner, kept);
    }
    hidden.push(...hiddenParts);
    return filled || digest !== last?.digest ? line(id, filled ?? outline) : "";
  }

  return {
    key,
    draw(changed) {
      const [parts, before] = [partsFor(changed), shown];
      if (parts.length === 0) return "";
      // Parts may nest, so only those just drawn are known to be current.
      shown = new Map();
      const lines = parts.map((part) => lineFor(part, before)).join("");
      return lines && `${lines}\n`;
    },
    drawHidden() {
      if (hidden.length === 0) return "";
      let lines = "";
      // The list grows if one drawer holds another.
      for (const part of hidden) lines += lineFor(part, shown);
      hidden = [];
      return lines && `event: hidden\n${lines}\n`;
    },
    forget() {
      shown = new Map();
    },
  };
}

/** One event's data, which replaces the inside of an element. */
function line(id: string, inside: string): string {
  const data = inside.replaceAll("\r", "").replaceAll("\n", "\ndata: ");
  return `data: <hx-partial id="${id}" hx-swap="innerMorph">${data}</hx-partial>\n`;
}
