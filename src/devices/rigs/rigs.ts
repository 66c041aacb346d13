import { isDeepStrictEqual } from "node:util";
import { accept, type Outcome, refuse } from "../../common/outcome.ts";
import { SEATS, type Seat } from "../../common/seat.ts";
import type { Changed } from "../../event/changes.ts";
import type { Core } from "../../event/core.ts";
import { setKey } from "../../rules/sensing/pogs/registry.ts";
import type { RigParts } from "../../rules/sensing/rig-parts.ts";
import {
  type Flips,
  nothingRead,
  type RigHealth,
  type RigSlam,
  rigWorks,
  type Struck,
  type TableRigs,
} from "../../rules/sensing/table-rigs.ts";
import type { TrialRecord } from "../../rules/sensing/trial.ts";
import type { Records } from "../../store/records.ts";
import { isStorageError } from "../../store/store.ts";
import { Tags } from "../tags/tags.ts";
import { findBoards, type ListPorts, listSerialPorts, UsbBoards } from "../usb-boards.ts";
import { BlankBoards } from "./blank-boards.ts";
import { gameAt } from "./games.ts";
import { healthOf } from "./health.ts";
import { expectedParts, newRigRecord, type RigRecord, withParts } from "./record.ts";
import { Station, type StationHost, type StationNews } from "./station.ts";
import { Twins } from "./twins.ts";
import { Connections, type PortProblem } from "./wire/connections.ts";
import { farAddress, openWire } from "./wire/far-wire.ts";
import type { Identity, RigLink, RigListener } from "./wire/link.ts";
import type { Wire } from "./wire/wire.ts";

export interface RigOptions {
  /** Serial ports or tls:// addresses given with --rig. */
  readonly addresses: readonly string[];
  /** Whether to look for boards among the USB ports. */
  readonly discover: boolean;
  /** Stand in for the system's list of ports, and for opening one. */
  readonly listPorts?: ListPorts;
  readonly open?: (address: string) => Promise<Wire>;
}

type Assignment = Partial<Pick<RigRecord, "name" | "table" | "sets" | "tray">>;

const NO_RIG = "No rig is connected. Tables play by phone or on slips until one is plugged in.";
/** Longer than a board takes to reset and greet. */
const FIRST_LOOK_MS = 4000;

/** Every rig that this data folder has met, and the tag registry. */
export class Rigs implements TableRigs {
  /** Where consoles claim their ports too. It offers none unless the service discovers. */
  readonly boards: UsbBoards;
  readonly blankBoards: BlankBoards;
  readonly tags: Tags;
  readonly twins: Twins;
  /** Each rig's latest trial, by the rig's id. */
  readonly trials: Records<TrialRecord>;
  readonly #core: Core;
  readonly #records: Records<RigRecord>;
  readonly #stations = new Map<string, Station>();
  readonly #connections: Connections;
  readonly #slamListeners: ((table: number, slam: RigSlam) => void)[] = [];
  readonly #changeListeners: ((table: number) => void)[] = [];
  /** Where each table's game stood when it was last looked at. */
  readonly #moves = new Map<Station, string>();
  #stopped = false;

  constructor(core: Core, options: RigOptions) {
    // A bad address stops the service now, with its message.
    options.addresses.forEach(farAddress);
    this.#core = core;
    this.#records = core.store.records("rig");
    this.trials = core.store.records("trial");
    this.tags = new Tags(core, (set) => this.#playedAt(set));
    this.twins = new Twins({
      mark: (station, twinned) => {
        station.update({ ...station.record, twinned });
        this.#storeIfThereIsRoom(station);
      },
      changed: () => core.changes.announce("rigs"),
    });
    const list = options.discover ? (options.listPorts ?? listSerialPorts) : async () => [];
    this.boards = new UsbBoards(list, core.clock);
    for (const record of this.#records.all()) this.#add(record);
    this.#connections = new Connections(core.clock, {
      open: options.open ?? ((address, stop) => openWire(address, core.dataDir, stop)),
      admit: (identity, link, address) => this.#admit(identity, link, address),
      problemsChanged: (added) => {
        if (added) core.log.warn(`${added.address}: ${added.problem}`);
        core.changes.announce("rigs");
        for (const station of this.all()) if (!station.connection) this.#changed(station, "health");
      },
    });
    for (const address of new Set(options.addresses)) {
      this.boards.reserve(address);
      this.#connections.keep(address);
    }
    if (options.discover) this.#connections.discover(this.boards);
    if (options.discover || options.addresses.length > 0) void this.#sayIfNone(options.addresses, list);
    core.changes.listen((changed) => this.#follow(changed));
    core.onStop(() => {
      this.#stopped = true;
      return this.#connections.close();
    });
    this.blankBoards = new BlankBoards(core, this.boards, this.#connections);
  }

  all(): Station[] {
    return [...this.#stations.values()];
  }

  find(id: string): Station | undefined {
    return this.#stations.get(id);
  }

  at(table: number): Station | undefined {
    return this.all().find(({ record }) => record.table === table);
  }

  portProblems(): PortProblem[] {
    return this.#connections.problems();
  }

  health(station: Station): RigHealth {
    return healthOf(station, this.tags.registry, this.portProblems());
  }

  /** An offline rig gives way to its replacement; one that works must be taken off first. */
  assign(station: Station, wanted: Assignment): Outcome<null> {
    const next = { ...station.record, ...wanted };
    const { readers } = station.parts;
    if (next.tray !== null && next.tray >= readers) return refuse(`${next.name} has no reader ${next.tray + 1}.`);
    if (next.tray === null && readers === 1) return refuse(`${next.name} has one reader, which is always its tray.`);
    // The tray names whatever lies on it, and face-down pogs lie on the other tiles now.
    if (next.tray !== station.record.tray && station.tagReads.state !== "idle") {
      return refuse(`A throw is open at table ${station.record.table}. Move the tray after it.`);
    }
    const others = next.table === null ? [] : this.all().filter((one) => one !== station && one.record.table !== null);
    const replaced = others.find(({ record }) => record.table === next.table);
    if (replaced?.connection) return refuse(`Table ${next.table} has ${replaced.record.name}. Take that off it first.`);
    const sets = setsOf(next);
    if (sets.length > new Set(sets).size) return refuse("Each seat needs its own set, which tells whose Probe it was.");
    const user = others.find((one) => one !== replaced && setsOf(one.record).some((set) => sets.includes(set)));
    if (user) return refuse(`One of those sets is in use at table ${user.record.table}.`);
    if (replaced) this.save(replaced, { table: null });
    this.save(station, wanted);
    return accept(null);
  }

  save(station: Station, changes: Partial<RigRecord>): void {
    const { table } = station.record;
    const record = { ...station.record, ...changes };
    this.#records.put(record.id, record);
    station.update(record);
    if (table !== record.table) this.#tell(table);
  }

  /** For a half that was taken off on purpose: the rig is from now on what its board finds. */
  acceptParts(station: Station): Outcome<null> {
    if (!station.connection) return refuse(`${station.record.name} is offline. Connect it first.`);
    const record = withParts(station.record, station.connection.parts);
    this.#records.put(record.id, record);
    station.end();
    station.update(record);
    return accept(null);
  }

  /** For two boards with one id. The board at `address` gets a new id, or keeps the old one if it is now alone. */
  tellApart(station: Station, address: string, keepsId: boolean): Outcome<null> {
    const twins = this.twins.of(station);
    const twin = twins.find((one) => one.address === address);
    if (!twin) return refuse("No board there shares this rig's id any more.");
    if (keepsId && twins.length > 1) return refuse("Give the other board a new id, or unplug it first.");
    if (keepsId) this.save(station, { twinned: false });
    else twin.link.giveNewId();
    return accept(null);
  }

  forget(station: Station): Outcome<null> {
    if (station.connection || this.twins.of(station).length > 0)
      return refuse(`${station.record.name} is connected. Unplug it first.`);
    this.trials.delete(station.record.id);
    this.#records.delete(station.record.id);
    this.#stations.delete(station.record.id);
    this.#moves.delete(station);
    this.#changed(station, "health");
    return accept(null);
  }

  tables(): readonly number[] {
    return this.all()
      .flatMap(({ record }) => record.table ?? [])
      .sort((x, y) => x - y);
  }

  healthAt(table: number): RigHealth | null {
    const station = this.at(table);
    return station ? this.health(station) : null;
  }

  /** Whether every sensor works at every table that has a rig. */
  allWork(): boolean {
    const healths = this.tables().map((table) => this.healthAt(table));
    return healths.every((health) => health !== null && rigWorks(health));
  }

  onSlam(listener: (table: number, slam: RigSlam) => void): void {
    this.#slamListeners.push(listener);
  }

  onChange(listener: (table: number) => void): void {
    this.#changeListeners.push(listener);
  }

  startReading(table: number): void {
    this.at(table)?.startReading();
  }

  stopReading(table: number, confirmed?: Struck): void {
    this.at(table)?.stopReading(confirmed);
  }

  flipsAt(table: number, struck: Struck): Flips {
    const station = this.at(table);
    if (!station) return nothingRead(struck);
    return station.tagReads.flips(struck, station.record, this.tags.registry, this.#core.event.state.catalogue);
  }

  ownerAt(table: number): Seat | null {
    const station = this.at(table);
    return station ? station.tagReads.owner(station.record) : null;
  }

  async #sayIfNone(addresses: readonly string[], list: ListPorts): Promise<void> {
    const { clock, log, onStop } = this.#core;
    const candidates = addresses.length + (await findBoards(list).catch(() => [])).length;
    const say = (): void => void (this.all().some(({ connection }) => connection) || log.warn(NO_RIG));
    if (candidates === 0) say();
    else if (!this.#stopped) onStop(clock.after(FIRST_LOOK_MS, say));
  }

  #add(record: RigRecord): Station {
    const host: StationHost = {
      clock: this.#core.clock,
      registry: () => this.tags.registry,
      inGame: ({ record: { table } }) => table !== null && gameAt(this.#core.event.state, table).begun,
      found: (station, parts) => this.#expect(station, expectedParts(station.record, parts)),
      changed: (station, what) => this.#changed(station, what),
      slam: ({ record: { table } }, slam) => {
        if (table !== null) this.#call(this.#slamListeners, table, slam);
      },
    };
    const station = new Station(record, host);
    this.#stations.set(record.id, station);
    return station;
  }

  #expect(station: Station, parts: RigParts): void {
    if (isDeepStrictEqual(parts, station.parts)) return;
    station.update(withParts(station.record, parts));
    this.#storeIfThereIsRoom(station);
  }

  #admit(identity: Identity, link: RigLink, address: string): RigListener {
    this.blankBoards.connected(address);
    const known = this.find(identity.rigId);
    if (known?.connection || known?.record.twinned) return this.twins.hold(known, address, link);
    const others = this.all().map(({ record }) => record);
    const station = known ?? this.#add(newRigRecord(identity.rigId, identity.parts, others));
    if (!known) this.#storeIfThereIsRoom(station);
    this.#core.log.info(`${station.record.name} is connected at ${address}.`);
    return station.connect({ ...identity, address, link });
  }

  /** On a full disk the rig still works, and is stored with its next change. */
  #storeIfThereIsRoom({ record }: Station): void {
    try {
      this.#records.put(record.id, record);
    } catch (error) {
      if (!isStorageError(error)) throw error;
    }
  }

  #playedAt(set: string): number | null {
    const { event } = this.#core;
    const tables = this.all().flatMap(({ record }) =>
      setsOf(record).includes(setKey(set)) ? (record.table ?? []) : [],
    );
    return tables.find((table) => gameAt(event.state, table).begun) ?? null;
  }

  /** A game always takes its rig back. Its first move is an Add 3, so that happens before anything is thrown. */
  #follow(changed: Changed): void {
    for (const station of this.all()) {
      const { table } = station.record;
      if (changed.has("tags")) this.#changed(station, "health");
      if (table === null) continue;
      const { moves, begun } = gameAt(this.#core.event.state, table);
      if (begun && moves !== (this.#moves.get(station) ?? moves)) station.giveWay();
      this.#moves.set(station, moves);
    }
  }

  #changed(station: Station, what: StationNews): void {
    if (what === "health" || station.activity?.kind === "tagging") this.#core.changes.announce("rigs");
    if (what !== "reads") this.#core.changes.announce(`rig:${station.record.id}`);
    if (what === "health" || what === "reads") this.#tell(station.record.table);
  }

  #tell(table: number | null): void {
    if (table !== null) this.#call(this.#changeListeners, table);
  }

  /** A listener's fault must not take the serial line, and with it the service, down. */
  #call<Args extends unknown[]>(listeners: readonly ((...args: Args) => void)[], ...args: Args): void {
    for (const listener of this.#stopped ? [] : listeners) {
      try {
        listener(...args);
      } catch (error) {
        this.#core.log.error(error, "A rig's news could not be passed on");
      }
    }
  }
}

function setsOf({ sets }: RigRecord): string[] {
  return SEATS.flatMap((seat) => sets[seat] ?? []).map(setKey);
}
