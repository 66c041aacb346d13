import type { JSX } from "hono/jsx/jsx-runtime";
import type { Actor, Role } from "../../src/common/actor.ts";

const GROUPS = { before: "Before", during: "During", after: "After", equipment: "Equipment" } as const;
/** How many pages fit beside More on the narrowest phone. */
const IN_A_ROW = 3;
export type MenuGroup = keyof typeof GROUPS;

export interface MenuItem {
  readonly label: string;
  readonly path: string | ((actor: Actor) => string);
  readonly roles: readonly Role[];
  /** When the organiser needs it, which is "during" unless stated. "always" stands beside the groups. */
  readonly when?: MenuGroup | "always";
  /** The start of other addresses that belong to this page. */
  readonly also?: string;
  /** The setting that, when it is off, leaves the page to the organiser's menu alone. */
  readonly offeredBy?: "circle";
}

export const EVERYONE: readonly Role[] = ["public", "table", "judge", "organiser"];
export const JUDGES: readonly Role[] = ["judge", "organiser"];
export const ORGANISER: readonly Role[] = ["organiser"];

export interface MenuState {
  readonly items: readonly MenuItem[];
  /** The group that is laid open on a page that belongs to none. */
  readonly now: MenuGroup;
  readonly hasEquipment: boolean;
}

interface Entry {
  readonly label: string;
  readonly href: string;
  readonly when: MenuGroup | "always";
  readonly current: boolean;
}

function entriesFor(items: readonly MenuItem[], actor: Actor, path: string): Entry[] {
  return items.flatMap(({ label, roles, when = "during", also, ...item }) => {
    const href = typeof item.path === "string" ? item.path : item.path(actor);
    const current = [href, also].some((start) => start && `${path}/`.startsWith(`${start}/`));
    return current || roles.includes(actor.role) ? { label, href, when, current } : [];
  });
}

function Links({ entries }: { entries: readonly Entry[] }): JSX.Element {
  return (
    <>
      {entries.map(({ label, href, current }) => (
        <a href={href} aria-current={current ? "page" : undefined}>
          {label}
        </a>
      ))}
    </>
  );
}

function inGroup(entries: readonly Entry[], group: Entry["when"]): Entry[] {
  return entries.filter(({ when }) => when === group);
}

function groupsOf(entries: readonly Entry[]): MenuGroup[] {
  return (Object.keys(GROUPS) as MenuGroup[]).filter((group) => inGroup(entries, group).length > 0);
}

/** The open group is laid out in a row of its own, and the others drop down. */
function Grouped({ entries, open }: { entries: readonly Entry[]; open: MenuGroup }): JSX.Element {
  return (
    <>
      <nav aria-label="Main" class="groups">
        <Links entries={inGroup(entries, "always")} />
        {groupsOf(entries).map((group) =>
          group === open ? (
            <b>{GROUPS[group]}</b>
          ) : (
            <details name="menu">
              <summary>{GROUPS[group]}</summary>
              <div>
                <Links entries={inGroup(entries, group)} />
              </div>
            </details>
          ),
        )}
      </nav>
      <nav aria-label={GROUPS[open]}>
        <Links entries={inGroup(entries, open)} />
      </nav>
    </>
  );
}

/** A phone has one row: the first pages and the current one. The rest drop down, in their groups if one is `open`. */
function Narrow({ entries, open }: { entries: readonly Entry[]; open?: MenuGroup }): JSX.Element {
  const first = open ? [...inGroup(entries, "always"), ...inGroup(entries, open)] : entries;
  const later = first.slice(IN_A_ROW).filter(({ current }) => current);
  const row = [...first.slice(0, IN_A_ROW - later.length), ...later];
  const rest = entries.filter((entry) => !row.includes(entry));
  return (
    <nav aria-label="Main" class="narrow-menu">
      <Links entries={row} />
      {rest.length > 0 && (
        <details>
          <summary>More</summary>
          <div>
            {open ? (
              groupsOf(rest).map((group) => [<b>{GROUPS[group]}</b>, <Links entries={inGroup(rest, group)} />])
            ) : (
              <Links entries={rest} />
            )}
          </div>
        </details>
      )}
    </nav>
  );
}

export function Menus({ menu, actor, path }: { menu: MenuState; actor: Actor; path: string }): JSX.Element {
  const all = entriesFor(menu.items, actor, path);
  const equipment = inGroup(all, "equipment");
  const hidden = menu.hasEquipment || equipment.some(({ current }) => current) ? [] : equipment;
  const entries = all.filter((entry) => !hidden.includes(entry));
  // Only the organiser has enough pages to need groups.
  const own = entries.find(({ current }) => current)?.when;
  const open = actor.role !== "organiser" ? undefined : own === undefined || own === "always" ? menu.now : own;
  if (open && hidden[0]) entries.push({ ...hidden[0], label: "Add equipment", when: "before" });
  return (
    <div class="menus">
      <a class="brand" href="/">
        truth<b>table</b>
      </a>
      {open ? (
        <Grouped entries={entries} open={open} />
      ) : (
        <nav aria-label="Main">
          <Links entries={entries} />
        </nav>
      )}
      <Narrow entries={entries} open={open} />
    </div>
  );
}
