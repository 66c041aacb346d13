import type { Actor } from "../common/actor.ts";
import { counted, someOf } from "../common/words.ts";
import { TICKS } from "../rules/decks/desk.ts";
import { type RigHealth, rigWorks } from "../rules/sensing/table-rigs.ts";
import {
  completeRounds,
  currentRound,
  hasStarted,
  isOver,
  openMatches,
  waitingIn,
} from "../rules/tournament/matches.ts";
import { byName } from "../rules/tournament/names.ts";
import { playersWhoAre } from "../rules/tournament/places.ts";
import {
  isOutdated,
  missingResults,
  missingSeats,
  OUTDATED,
  publishingObstacles,
  unseatedIn,
} from "../rules/tournament/rounds.ts";
import type { Tournament } from "../rules/tournament/state.ts";
import { fixedTableClashes, sharedFixedTables } from "../rules/tournament/tables.ts";
import type { DeckView } from "./decks.ts";
import { exposedLink } from "./network.ts";
import { type ByeWarning, byeWarning, playersView } from "./players.ts";
import { type ClockView, clockView, type NextRound, nextRound } from "./rounds.ts";

export interface Task {
  /** `blocks` stops the next step; `check` does not. */
  readonly level: "blocks" | "check" | "ready";
  readonly text: string;
  readonly href: string;
  readonly action: string;
}

interface Surroundings {
  readonly now: number;
  readonly storageFault: boolean;
  readonly backupWarnings: readonly string[];
  readonly judges: number;
  /** Links that were sent over the Wi-Fi unencrypted. */
  readonly exposed: readonly { readonly id: number; readonly actor: Actor }[];
  /** Why some printed table cards are out of date. */
  readonly staleCards: string | null;
  decks(): readonly DeckView[];
  readonly rigs: readonly { readonly table: number; readonly health: RigHealth | null }[];
}

export type ChecklistItem =
  | { readonly kind: "register" | "prizes" }
  | { readonly kind: "pair"; readonly next: NextRound }
  | { readonly kind: "publish" | "start" | "results"; readonly round: number };

export interface TonightView {
  readonly name: string;
  readonly players: number;
  /** Says who is expected and has not come, while there is still a round for them to play. */
  readonly notHere: string | null;
  readonly complete: number;
  readonly planned: number;
  readonly step: ChecklistItem;
  readonly clock: ClockView | null;
  readonly bye: ByeWarning | null;
  readonly tasks: readonly Task[];
  /** The organiser has an announcement showing. */
  readonly announcing: boolean;
}

const RUN_AGAIN = "Running it again? The next event can take the format and the players of this one.";

export function tonightView(state: Tournament, around: Surroundings): TonightView {
  const step = nextStep(state);
  const tasks = [
    ...around.exposed.map(({ id, actor }) => task("check", exposedLink(actor), `/links#link-${id}`, "Revoke")),
    ...(around.staleCards ? [task("check", around.staleCards, "/print", "Print")] : []),
    ...roundTasks(state),
    ...playerTasks(state),
    ...waitingListTasks(state),
    ...around.backupWarnings.map((warning) => task("check", warning, "/backups", "Backups")),
    ...hallTasks(around),
    ...setUpTasks(state),
    ...deckTasks(state, around),
    ...(isOver(state) ? [task("check", RUN_AGAIN, "/backups#new-event", "Next event")] : []),
  ];
  if (around.storageFault) {
    tasks.unshift(task("blocks", "The disk is full or failing, so nothing can be saved.", "/backups", "Backups"));
  }
  return {
    name: state.settings.name,
    players: [...state.players.values()].filter((player) => !player.dropped).length,
    notHere: notHere(state),
    complete: completeRounds(state),
    planned: state.settings.rounds,
    step,
    clock: clockView(state, around.now),
    bye: step.kind === "pair" ? byeWarning(state) : null,
    tasks,
    announcing: state.message !== null && around.now < state.message.until,
  };
}

function task(level: Task["level"], text: string, href: string, action: string): Task {
  return { level, text, href, action };
}

function nextStep(state: Tournament): ChecklistItem {
  const next = nextRound(state);
  const round = state.rounds.length;
  if (next?.extra) return { kind: "prizes" };
  if (next) return next.obstacles.length > 0 ? { kind: "register" } : { kind: "pair", next };
  if (!state.rounds.at(-1)?.published) return { kind: "publish", round };
  return { kind: state.clock || state.open.size < Math.max(1, playedTables(state)) ? "results" : "start", round };
}

function playedTables(state: Tournament): number {
  return state.rounds.at(-1)?.pairings.filter(({ table }) => table !== null).length ?? 0;
}

function roundTasks(state: Tournament): Task[] {
  const next = nextRound(state);
  const round = state.rounds.at(-1);
  const playing = round?.published && !next;
  const waiting = new Set(round && waitingIn(state, round));
  const late = playing ? unseatedIn(state, round).filter((player) => !player.house && !waiting.has(player)) : [];
  const missing = missingResults(openMatches(state));
  const unseated = round && !round.published ? publishingObstacles(state, round) : missingSeats(state);
  const clashes = round && !next ? fixedTableClashes(state, round) : [];
  const noShows = [...state.players.values()].filter(
    ({ left, noShowIn }) =>
      !left && state.matches.get(noShowIn ?? "")?.round === currentRound(state)?.number && noShowIn,
  );
  return [
    ...(next && !next.extra ? next.obstacles : []).map((text) => task("blocks", text, "/players", "Players")),
    ...(round && isOutdated(state, round) ? [task("blocks", OUTDATED, "/rounds", "Rounds")] : []),
    ...unseated.filter((text) => !missing.includes(text)).map((text) => task("blocks", text, "/rounds", "Rounds")),
    ...missing.map((text) => task("blocks", text, "/results", "Results")),
    ...late.map(({ name }) => task("check", `${name} has no seat in this round.`, "/rounds", "Rounds")),
    ...noShows.map(({ name }) => task("check", `${name} did not come, so is not paired again.`, "/players", "Players")),
    ...clashes.map((text) => task("check", text, "/rounds", "Rounds")),
    ...sharedFixedTables(state).map((text) => task("check", text, "/players", "Players")),
  ];
}

function notHere(state: Tournament): string | null {
  const names = playersWhoAre(state, "expected").map(({ name }) => name);
  if (names.length === 0 || currentRound(state)?.number === state.settings.rounds) return null;
  const who = counted(names.length, "expected player has", "expected players have");
  return `${who} not checked in, and will not be paired: ${someOf(names.sort(byName), 6)}.`;
}

function waitingListTasks(state: Tournament): Task[] {
  const { length } = playersWhoAre(state, "waiting");
  if (length === 0 || completeRounds(state) > 0) return [];
  return [task("check", `${counted(length, "player is", "players are")} on the waiting list.`, "/players", "Players")];
}

function playerTasks(state: Tournament): Task[] {
  if (hasStarted(state)) return [];
  return playersView(state).rows.flatMap(({ name, looksLike }) =>
    looksLike ? task("check", `${name} and ${looksLike} may be one person.`, "/players", "Players") : [],
  );
}

function hallTasks({ judges, rigs }: Surroundings): Task[] {
  const rigTasks = rigs.map(({ table, health }) => {
    const working = health !== null && rigWorks(health);
    if (working && health.problems.length === 0) return task("ready", `Table ${table}'s rig works.`, "/rigs", "Rigs");
    const problems = health?.problems.join(" ") || "It is offline or faulty, so players enter their flips by hand.";
    return task("check", `Table ${table}'s rig: ${problems}`, "/rigs", "Rigs");
  });
  return [
    ...(rigs.length > 0
      ? rigTasks
      : [task("ready", "No table has a rig. Phones and slips need none.", "/rigs", "Rigs")]),
    judges > 0
      ? task("ready", `${counted(judges, "judge has", "judges have")} a sign-in link.`, "/links", "Links")
      : task("check", "No judge has a sign-in link.", "/links", "Links"),
  ];
}

const TO_PRINT =
  "Print at home: the kit, a gauge for each table, and a backboard to film slams. " +
  "Table cards and slips are only for players without a phone.";

function setUpTasks(state: Tournament): Task[] {
  if (hasStarted(state)) return [];
  const { rounds, roundMinutes, lineMm, byeSecrets } = state.settings;
  const bye = byeSecrets === "none" ? "no Secrets" : "average Secrets";
  const rules = `${counted(rounds, "round")} of ${roundMinutes} minutes, the line at ${lineMm} mm, ${bye} for a bye.`;
  return [
    task("check", `${rules} The line and the bye lock with round 1.`, "/settings", "Settings"),
    task("check", `Count a set: it should have ${state.hall.setSize} pogs. That locks too.`, "/catalogue", "Cards"),
    task("check", TO_PRINT, "/print", "Print"),
    task("check", "Brief the players with the lesson. The wall can loop it.", "/learn", "Lesson"),
  ];
}

function deckTasks(state: Tournament, { decks }: Surroundings): Task[] {
  const players = [...state.players.values()].filter((player) => !player.dropped);
  if (players.length === 0 || completeRounds(state) > 0) return [];
  const left = decks().filter(({ ticks }) => !TICKS.every((tick) => ticks[tick])).length;
  if (left === 0) return [task("ready", "Every deck is checked.", "/decks", "Decks")];
  return [task("check", `${counted(left, "deck")} still to check. That never blocks pairing.`, "/decks", "Decks")];
}
