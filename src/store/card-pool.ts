import { randomUUID } from "node:crypto";
import { DEFAULT_POOL } from "../rules/decks/default-pool.ts";
import { type CardLists, type Format, formatOf } from "../rules/decks/legality.ts";
import { namesOf } from "../rules/decks/names.ts";
import { mergeNames } from "../rules/decks/pool.ts";
import type { Catalogue } from "../rules/game/catalogue.ts";
import type { Store } from "./store.ts";

/** The names of the legal cards, which all of a folder's events share. The built-in names apply while none are loaded. */
export class CardPool {
  readonly #store: Store;
  readonly #changed: () => void;
  #built: { readonly from: readonly unknown[]; readonly format: Format } | undefined;

  constructor(store: Store, changed: () => void) {
    this.#store = store;
    this.#changed = changed;
  }

  /** What decks are checked against. It is the same object until something in it changes. */
  formatWith(lists: CardLists, catalogue: Catalogue): Format {
    const from = [lists, catalogue, this.#store.records("card-pool").get("stamp")];
    if (this.#built?.from.every((part, at) => part === from[at])) return this.#built.format;
    const pool = this.#names();
    this.#built = { from, format: formatOf(lists, catalogue.cards, namesOf(pool.length > 0 ? pool : DEFAULT_POOL)) };
    return this.#built.format;
  }

  get builtIn(): boolean {
    return this.#names().length === 0;
  }

  /** The names that the organiser has loaded, if any. */
  get own(): readonly string[] | undefined {
    const names = this.#names();
    return names.length > 0 ? names : undefined;
  }

  /** Returns the pool's new size. */
  add(names: readonly string[]): number {
    const pool = mergeNames([...this.#names(), ...names]);
    this.replace(pool);
    return pool.length;
  }

  empty(): void {
    this.replace([]);
  }

  replace(pool: readonly string[]): void {
    const records = this.#store.records("card-pool");
    this.#store.atomically(() => {
      records.put("names", pool);
      records.put("stamp", randomUUID());
    });
    this.#changed();
  }

  #names(): readonly string[] {
    const names = this.#store.records("card-pool").get("names");
    return typeof names === "object" ? names : [];
  }
}
