import { isDeepStrictEqual } from "node:util";
import { every } from "../common/clock.ts";
import { InputError } from "../common/input.ts";
import type { Wifi } from "../common/wifi.ts";
import type { Core } from "../event/core.ts";
import { writeWhole } from "../store/files.ts";
import type { Links } from "../store/links.ts";
import type { Records } from "../store/records.ts";
import { isStorageError } from "../store/store.ts";
import { removePath } from "../system/disk.ts";
import { type AddressChoice, type PrintedCards, staleCards } from "../views/network.ts";
import { hallUrl, joinUrl, type Listening, pickableAdapters, pickedAdapter, pickFileIn } from "./address.ts";
import type { Host } from "./context.ts";
import { isWallCode, WALL_CODE } from "./gate.ts";

const LOOK_EVERY_MS = 5000;

/** The Wi-Fi that the wall and the table cards offer, and whether the printed cards still lead here. */
export class HallNetwork {
  readonly #core: Core;
  readonly #listening: () => Listening;
  readonly #links: Links;
  readonly #installed: Wifi | null;
  #address: string | undefined;
  #choices = "[]";

  /** `installed` is the Wi-Fi that the service was started with. */
  constructor(core: Core, { listening, links }: Pick<Host, "listening" | "links">, installed: Wifi | null) {
    this.#core = core;
    this.#listening = listening;
    this.#links = links;
    this.#installed = installed;
    try {
      // Otherwise the same Wi-Fi, installed again later, would not count as new.
      if (!installed && this.#records.get("replaced")) this.#records.delete("replaced");
      if (listening().public) {
        links.ensure(WALL_CODE);
        if (!this.formerAddress) this.acceptAddress();
      }
    } catch (error) {
      // A full disk must not keep the service from starting.
      if (!isStorageError(error)) throw error;
    }
    core.onStop(every(core.clock, LOOK_EVERY_MS, () => this.#look()));
  }

  /** As last polled. The first look waits until it is needed, because the port is not yet known at the start. */
  readonly address = (): string => (this.#address ??= hallUrl(this.#listening()));

  /** At a public address it is a sign-in link, and a revoked one is replaced. */
  readonly entrance = (): string =>
    this.#listening().public ? joinUrl(this.address(), this.#links.ensure(WALL_CODE)) : `${this.address()}/me`;

  /** Opening the wall's code says that a player has come, so last time's must not work from a browser's history. */
  renewEntrance(): void {
    const old = this.#links.all().find(({ actor }) => isWallCode(actor));
    if (old) this.#links.revoke(old.id);
    this.entrance();
    this.#core.changes.announce("links");
  }

  /** The public address that players were given, if it no longer leads here. */
  get formerAddress(): string | undefined {
    const given = this.#core.store.records("address").get("public");
    return given === this.#publicAddress ? undefined : given;
  }

  get #publicAddress(): string | undefined {
    const listening = this.#listening();
    return listening.public ? listening.url : undefined;
  }

  acceptAddress(): void {
    const [records, address] = [this.#core.store.records("address"), this.#publicAddress];
    if (address) records.put("public", address);
    else records.delete("public");
    this.#core.changes.announce("network");
  }

  /** The likeliest first. */
  choices(): AddressChoice[] {
    const listening = this.#listening();
    const picked = pickedAdapter(listening.pickFile);
    return pickableAdapters(listening).map((one) => ({ ...one, picked: isDeepStrictEqual(one, picked) }));
  }

  /** With null, the likeliest is used again. */
  pick(address: string | null): void {
    const file = pickFileIn(this.#core.dataDir);
    const adapter = pickableAdapters(this.#listening()).find((one) => one.address === address);
    if (adapter) writeWhole(file, JSON.stringify(adapter));
    else if (address === null) removePath(file);
    else throw new InputError("that address cannot be picked now. Choose one that the Wi-Fi page lists.");
    this.#look();
  }

  #look(): void {
    const [address, choices] = [hallUrl(this.#listening()), JSON.stringify(this.choices())];
    if (address !== this.#address || choices !== this.#choices) this.#core.changes.announce("network");
    this.#address = address;
    this.#choices = choices;
  }

  get #records(): Records<Wifi> {
    return this.#core.store.records("wifi");
  }

  /** The one that the organiser entered, unless another has been installed since. */
  get entered(): Wifi | null {
    const records = this.#records;
    const outdated = this.#installed && !isDeepStrictEqual(this.#installed, records.get("replaced"));
    return outdated ? null : (records.get("hall") ?? null);
  }

  get wifi(): Wifi | null {
    return this.entered ?? this.#installed;
  }

  enter(wifi: Wifi | null): void {
    const records = this.#records;
    this.#core.store.atomically(() => {
      if (wifi) records.put("hall", wifi);
      else records.delete("hall");
      if (this.#installed) records.put("replaced", this.#installed);
    });
    this.#core.changes.announce("network");
  }

  notePrinted({ tables, ...card }: PrintedCards): void {
    const { store, changes } = this.#core;
    const records = store.records("table-card");
    store.atomically(() => {
      for (const table of tables) records.put(String(table), { table, ...card });
    });
    changes.announce("network");
  }

  /** The table needs a new card, even if its browser never said that one was printed. */
  noteRevoked(table: number): void {
    try {
      this.notePrinted({ tables: [table], address: this.address(), wifiCode: null, revoked: true });
    } catch (error) {
      // A full disk must not keep a link from being revoked.
      if (!isStorageError(error)) throw error;
    }
  }

  /** Only tables up to `lastTable` count, so that an old card that is not in use raises no warning. */
  staleCards(lastTable: number): string | null {
    const cards = this.#core.store.records("table-card").all();
    const inUse = cards.filter(({ table }) => table <= lastTable);
    return staleCards(inUse, this.address(), this.wifi);
  }
}
