import { randomInt, randomUUID } from "node:crypto";
import type { Actor, Moment } from "../common/actor.ts";
import type { Clock } from "../common/clock.ts";
import { accept, type Outcome, refuse } from "../common/outcome.ts";
import type { Command } from "../rules/commands.ts";
import type { Slam } from "../rules/sensing/slam.ts";
import type { LogEntry } from "../store/entries.ts";
import type { Records } from "../store/records.ts";
import { isStorageError, type Store } from "../store/store.ts";
import type { Changes } from "./changes.ts";
import { decide } from "./commands.ts";
import type { EventTime } from "./event-time.ts";
import { loadEvent, type Running, runningIn, setRunning } from "./events.ts";
import { actorFor, type Sender } from "./senders.ts";
import { applyFact, type EventState, type Fact, topicsOf } from "./state.ts";
import { toStored } from "./stored.ts";

export const SERVICE: Actor = { role: "organiser", name: "truthtable" };
export const STORAGE_FAULT = "Nothing was saved: the disk is full or failing. Free some space, then try again.";
const NOT_ALLOWED = "Your link cannot do that, or this match has left your table.";

export type Receipt = Outcome<{ readonly repeated: boolean }>;
type Rule = (state: EventState, moment: Moment) => Outcome<Fact[]>;

/** The only writer of the log: decides a command, stores its outcome, and only then applies and announces it. */
export class RunningEvent {
  readonly time: EventTime;
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #changes: Changes;
  readonly #seed: number | undefined;
  readonly #slams: Records<Slam>;
  #running: Running;
  #state: EventState;
  #storageFault = false;

  constructor(store: Store, clock: Clock, time: EventTime, changes: Changes, seed?: number) {
    this.#seed = seed;
    this.time = time;
    this.#store = store;
    this.#clock = clock;
    this.#changes = changes;
    this.#slams = store.records("slam");
    this.#running = runningIn(store.database);
    this.#state = loadEvent(store.database, this.id);
  }

  /** Which of the data folder's events is running. */
  get id(): number {
    return this.#running.id;
  }

  /** Changes at each switch of event and each restore, so that writes from an older page can be refused. */
  get stamp(): string {
    return this.#running.stamp;
  }

  get state(): Readonly<EventState> {
    return this.#state;
  }

  get storageFault(): boolean {
    return this.#storageFault;
  }

  /** Switches to another of the folder's events. */
  open(id: number): void {
    const state = loadEvent(this.#store.database, id);
    this.#switchTo(setRunning(this.#store.database, id), state);
  }

  /** Switches to a new event. The switch, its first entry and `beside` are stored together, or not at all. */
  start(event: number, actor: Actor, rule: Rule, id: string, beside: () => void): Receipt {
    if (this.holds(id)) return accept({ repeated: true });
    const state = loadEvent(this.#store.database, event);
    const facts = this.#enter({ event, command: id, actor }, state, rule, () => {
      beside();
      setRunning(this.#store.database, event);
    });
    if (!facts.ok) return facts;
    this.#switchTo(runningIn(this.#store.database), state);
    return accept({ repeated: false });
  }

  #switchTo(running: Running, state: EventState): void {
    this.#running = running;
    this.#state = state;
    this.#changes.announce("seating", "tournament", "calls", "decks", "phones", "catalogue", "backups");
  }

  /** Pages, programs and devices all send commands here. A command whose id is in the log is not run again. */
  submit(sender: Sender, command: Command, id: string = randomUUID()): Receipt {
    const actor = actorFor(this.#state, sender, command);
    if (!actor) return refuse(NOT_ALLOWED, "forbidden");
    return this.record(actor, (state, moment) => decide(state, command, moment, (slam) => this.slam(slam)), id);
  }

  /** Whether this event has taken a command with that id. */
  holds(id: string): boolean {
    return this.#store.holds(this.id, id);
  }

  slam(id: string): Slam | undefined {
    return this.#slams.get(`${this.id}/${id}`);
  }

  saveSlam(id: string, slam: Slam): void {
    this.#slams.put(`${this.id}/${id}`, slam);
  }

  /** For what the service itself observes, such as a throw. `beside` is stored in the same transaction. */
  record(actor: Actor, rule: Rule, id: string = randomUUID(), beside?: () => void): Receipt {
    if (this.holds(id)) return accept({ repeated: true });
    const facts = this.#enter({ event: this.id, command: id, actor }, this.#state, rule, beside);
    if (!facts.ok) return facts;
    const topics = facts.value.flatMap((fact) => topicsOf(this.#state, fact));
    if (topics.includes("seating")) this.#state.matchLogs.keepOnly(this.#state.tournament.seating.values());
    this.#changes.announce(...new Set(topics));
    return accept({ repeated: false });
  }

  /** Decides an entry, stores it, and applies it to `state`. */
  #enter(
    source: Pick<LogEntry<Fact>, "event" | "command" | "actor">,
    state: EventState,
    rule: Rule,
    beside?: () => void,
  ): Outcome<Fact[]> {
    const now = this.time.now();
    const outcome = rule(state, {
      id: source.command,
      actor: source.actor,
      now,
      seed: this.#seed ?? randomInt(2 ** 31),
    });
    if (!outcome.ok) return outcome;
    const entry = { ...source, at: now, wall: this.#clock.wall(), facts: outcome.value.map(toStored) };
    const stored = this.#write(() => {
      beside?.();
      this.#store.append(entry);
    });
    if (!stored) return refuse(STORAGE_FAULT, "storage");
    for (const fact of entry.facts) applyFact(state, fact, entry);
    return accept(entry.facts);
  }

  /** Saves the time. Called every few seconds, it also finds out when a full disk has room again. */
  checkpoint(): void {
    const padding = this.#store.records("checkpoint");
    // The time may fit on a disk that has no room for an entry, so try a larger write before clearing the warning.
    if (this.#storageFault && !this.#write(() => padding.put("padding", randomUUID().repeat(2000)))) return;
    this.#write(() => {
      padding.delete("padding");
      this.time.checkpoint();
    });
    this.#store.lastWrite.sync();
  }

  #write(write: () => void): boolean {
    const before = this.#storageFault;
    try {
      this.#store.atomically(write);
      this.#storageFault = false;
    } catch (error) {
      if (!isStorageError(error)) throw error;
      this.#storageFault = true;
    }
    if (before !== this.#storageFault) this.#changes.announce("system");
    return !this.#storageFault;
  }
}
