import { accept, type Outcome, refuse } from "../../common/outcome.ts";
import type { Core } from "../../event/core.ts";
import {
  buildOf,
  FAMILY_NAMES,
  familyOf,
  MAX_TAGGED_POGS,
  type Pog,
  Registry,
  setKey,
  tagsOf,
} from "../../rules/sensing/pogs/registry.ts";
import { readRegistry } from "../../rules/sensing/pogs/registry-sheet.ts";
import type { Records } from "../../store/records.ts";

/** The tag registry as it is stored. It outlives events, since a set is tagged once. */
export class Tags {
  readonly #core: Core;
  readonly #records: Records<Pog>;
  #registry: Registry;

  /** `playedAt` gives the table at which a set is in a game that has begun. */
  constructor(
    core: Core,
    readonly playedAt: (set: string) => number | null,
  ) {
    this.#core = core;
    this.#records = core.store.records("pog");
    this.#registry = new Registry(this.#records.all());
  }

  get registry(): Registry {
    return this.#registry;
  }

  /** Each set in the sheet replaces the set of that name, and the other sets stay. */
  import(text: string): Outcome<{ readonly sets: number; readonly pogs: number }> {
    const sheet = new Registry(readRegistry(text, this.#core.event.state.catalogue, this.#registry.setNames()));
    const names = sheet.setNames();
    const holders = sheet.pogs.flatMap(tagsOf).flatMap((tag) => this.#registry.find(tag)?.set ?? []);
    const other = holders.find((set) => sheet.inSet(set).length === 0);
    if (other !== undefined) return refuse(`A tag in the file belongs to the set ${other}. Forget that set first.`);
    const spelling = (pogs: readonly Pog[]): string =>
      String(pogs.map((pog) => [pog.mystery, ...tagsOf(pog)].join(" ")).sort());
    const changed = names.filter((name) => spelling(this.#registry.inSet(name)) !== spelling(sheet.inSet(name)));
    const edited = this.edit(
      changed.flatMap((name) => this.#registry.inSet(name)),
      changed.flatMap((name) => sheet.inSet(name)),
    );
    return edited.ok ? accept({ sets: names.length, pogs: sheet.pogs.length }) : edited;
  }

  forget(set: string, mystery?: string): Outcome<null> {
    const pogs = this.#registry.inSet(set).filter((pog) => mystery === undefined || pog.mystery === mystery);
    return pogs.length === 0 ? refuse("There are no such pogs.") : this.edit(pogs, []);
  }

  /** Refused for a set in play: its face-down pogs would give themselves away by turning unknown, or face up. */
  edit(removed: readonly Pog[], added: readonly Pog[]): Outcome<null> {
    for (const set of new Set(removed.map((pog) => pog.set))) {
      const table = this.playedAt(set);
      if (table !== null) return refuse(`The set ${set} is in play at table ${table}. Change it after that game.`);
    }
    return this.#write(removed, added);
  }

  /** Allowed in play, because the set holds the same Mysteries afterwards. The new pog may leave a spare
   * set; in play it is not compared with the damaged one, since trying spares in turn would name that. */
  replace(damaged: Pog, tags: Pick<Pog, "backTag" | "faceTag">): Outcome<null> {
    if (this.#registry.find(damaged.backTag) !== damaged) return refuse("The registry has changed. Start again.");
    if (familyOf(tags) !== familyOf(damaged)) return refuse(`The set needs ${FAMILY_NAMES[familyOf(damaged)]}.`);
    const spare = this.#registry.find(tags.backTag);
    if (spare && (setKey(spare.set) === setKey(damaged.set) || this.playedAt(spare.set) !== null)) {
      return refuse(`That pog is needed in the set ${spare.set}. Take an untagged pog, or one from a spare set.`);
    }
    if (spare && buildOf(spare) !== buildOf(damaged)) return refuse(`The set needs a ${buildOf(damaged)} pog.`);
    if (spare && this.playedAt(damaged.set) === null && spare.mystery !== damaged.mystery) {
      return refuse("That spare is a different Mystery.");
    }
    return this.#write(spare ? [damaged, spare] : [damaged], [
      { ...damaged, backTag: tags.backTag, faceTag: tags.faceTag },
    ]);
  }

  #write(removed: readonly Pog[], added: readonly Pog[]): Outcome<null> {
    const leaving = new Set(removed.map(({ backTag }) => backTag));
    const pogs = [...this.#registry.pogs.filter(({ backTag }) => !leaving.has(backTag)), ...added];
    if (pogs.length > MAX_TAGGED_POGS) return refuse(`The registry holds at most ${MAX_TAGGED_POGS} pogs.`);
    this.#core.store.atomically(() => {
      for (const tag of leaving) this.#records.delete(tag);
      for (const pog of added) this.#records.put(pog.backTag, pog);
    });
    this.#registry = new Registry(pogs);
    this.#core.changes.announce("tags");
    return accept(null);
  }
}
