import { type Actor, hasRole } from "../../common/actor.ts";
import { InputError } from "../../common/input.ts";
import { accept, refuse } from "../../common/outcome.ts";
import { SEATS } from "../../common/seat.ts";
import type { TournamentCommandOf } from "../tournament/commands.ts";
import { hasPlay, hasResult, hasStarted, scoreOf } from "../tournament/matches.ts";
import { contradicts, scoreQuery, settle } from "../tournament/results.ts";
import { gamesSoFar, mirrored, noShowScore, type Score, scoreText } from "../tournament/score.ts";
import {
  idMaker,
  type Match,
  type Pairing,
  playersIn,
  type Tournament,
  type TournamentDecision,
} from "../tournament/state.ts";
import { inTableOrder } from "../tournament/tables.ts";
import { ImportJob, type SlipLine } from "./import-job.ts";
import { importDrops, importFindings, importSetUp } from "./import-notes.ts";
import { readSlips } from "./read-slips.ts";

const MAX_OPEN_DRAWS = 20;

/** Fills in published rounds, and adds the rounds that follow them. Applies whole or not at all. */
export function importSlips(
  state: Tournament,
  command: TournamentCommandOf<"import-slips">,
  actor: Actor,
): TournamentDecision {
  try {
    const rows = readSlips(command.text);
    if (rows.length === 0) return refuse("Nothing was imported: the file has no slips under its header.");
    const job = new ImportJob(state, actor, command.reason ?? "");
    importRows(job, rows);
    const onlyResults = job.facts.every(({ type }) => type === "play-recorded" || type === "corrected");
    if (onlyResults || hasRole(actor, "organiser")) return accept(job.facts);
    return refuse("Nothing was imported: only the organiser can import new players, pairings, drops or penalties.");
  } catch (error) {
    if (error instanceof InputError) return refuse(`Nothing was imported: ${error.message}`);
    throw error;
  }
}

function importRows(job: ImportJob, rows: readonly SlipLine[]): void {
  if (!hasStarted(job.state)) importSetUp(job, rows);
  const numbers = [...new Set(rows.map(({ value }) => value.round))].sort((x, y) => x - y);
  for (const number of numbers) {
    const ofRound = rows.filter(({ value }) => value.round === number);
    const paired = ofRound.filter(({ value }) => value.kind !== "missed" && value.kind !== "waiting");
    if (paired.length > 0) seatRows(job, number, paired, ofRound, number === numbers.at(-1));
    noteAbsences(job, number, ofRound);
    fillRound(job, number, paired);
  }
  const { settings, rounds } = job.state;
  if (rounds.length > settings.rounds) {
    job.add([{ type: "settings-changed", settings: { ...settings, rounds: rounds.length } }]);
  }
  importDrops(job, rows);
  importFindings(job, rows);
}

/** Gives a table to each row whose players have no seat in the round, and adds the round if it is the next. */
function seatRows(
  job: ImportJob,
  number: number,
  paired: readonly SlipLine[],
  all: readonly SlipLine[],
  isLast: boolean,
): void {
  const { rounds } = job.state;
  const [round, line] = [rounds[number - 1], paired[0]?.line];
  if (rounds.slice(0, number).some(({ published }) => !published)) {
    throw new InputError(`round ${rounds.length} is only a preview. Publish or cancel it first.`, line);
  }
  if (number > rounds.length + 1) {
    throw new InputError(`round ${number} cannot come before round ${rounds.length + 1}.`, line);
  }
  const old = round?.pairings ?? [];
  const seated = new Set(old.flatMap(playersIn));
  const fresh = paired.filter((row) => job.playersOf(row).every((player) => !seated.has(player?.id ?? "")));
  if (fresh.length === 0) return;
  const added = pairingsOf(job, number, fresh, old);
  const arrivals = added.flatMap(playersIn);
  for (const id of arrivals) seated.add(id);
  // Whoever is missing from an earlier round of the file, and plays on in a later one, came late.
  const owed = round ? (round.waiting ?? []) : owedSeats(job, all, isLast);
  const waiting = owed.filter((id) => !seated.has(id));
  const pairings = inTableOrder([...old, ...added]);
  job.add([{ type: "round-set", round: { number, published: true, pairings, waiting } }]);
  if (!round) job.add([{ type: "clock-set", clock: null }]);
  // Playing again ends a no-show's drop. So does a slip that was missing from its round, whatever the drop.
  const back = arrivals
    .flatMap((id) => job.state.players.get(id) ?? [])
    .filter((one) => (round ? one.dropped : !one.left && one.dropped));
  if (number === job.state.rounds.length) job.add(back.map(({ id }) => ({ type: "player-returned", player: id })));
}

function owedSeats(job: ImportJob, rows: readonly SlipLine[], isLast: boolean): string[] {
  const waiting = rows.filter(({ value }) => value.kind === "waiting").map((row) => job.playersOf(row)[0]);
  return (isLast ? [...job.state.players.values()] : waiting).filter(({ dropped }) => !dropped).map(({ id }) => id);
}

function pairingsOf(job: ImportJob, number: number, rows: readonly SlipLine[], old: readonly Pairing[]): Pairing[] {
  const used = new Set(old.map(({ table }) => table));
  const named = new Set([...used, ...rows.map(({ value }) => value.table)]);
  const newId = idMaker(job.state, "match");
  let free = 0;
  return rows.map((row): Pairing => {
    const [[a, b], id] = [job.playersOf(row), newId()];
    if (!b) return { id, table: null, a: a.id, b: null, rig: false };
    if (row.value.table === null) while (named.has(++free));
    const table = row.value.table ?? free;
    if (used.has(table)) throw new InputError(`table ${table} is used twice in round ${number}.`, row.line);
    used.add(table);
    return { id, table, a: a.id, b: b.id, rig: false };
  });
}

function noteAbsences(job: ImportJob, round: number, rows: readonly SlipLine[]): void {
  const waiting = new Set(job.state.rounds[round - 1]?.waiting);
  const missed = rows.filter(({ value }) => value.kind === "missed").map((row) => job.playersOf(row)[0].id);
  const players = missed.filter((id) => waiting.has(id));
  if (players.length > 0) job.add([{ type: "absence-noted", round, players }]);
}

/** The event's own setting says what a win without play earns. */
function scoreToStore({ state }: ImportJob, { value: { kind, score }, line }: SlipLine): Score {
  const unplayed = kind === "bye" || score.noShow;
  if (unplayed && state.settings.byeSecrets === "none" && score.secrets.a + score.secrets.b > 0) {
    throw new InputError("a bye or no-show has Secrets, but in this event's settings they earn none.", line);
  }
  return score.noShow ? noShowScore(score.noShow) : score;
}

function fillRound(job: ImportJob, number: number, rows: readonly SlipLine[]): void {
  const pairings = new Map(job.state.rounds[number - 1]?.pairings.map((pairing) => [pairing.a, pairing]));
  for (const row of rows) {
    const [a, b] = job.playersOf(row);
    const turned = b !== undefined && pairings.get(b.id)?.b === a.id;
    const pairing = pairings.get(turned ? b.id : a.id);
    if (!pairing || (!turned && pairing.b !== (b?.id ?? null))) {
      const what = b ? `${a.name} and ${b.name} are not paired` : `${a.name} has no bye`;
      throw new InputError(`${what} in round ${number}.`, row.line);
    }
    const [match, score] = [job.state.matches.get(pairing.id), scoreToStore(job, row)];
    if (!match) continue;
    const seated = turned ? mirrored(score) : score;
    if (row.value.kind === "open") fillOpenMatch(job, match, seated, row);
    else job.decide(settle(job.state, match, seated, job.actor, job.reason), row.line);
    if (score.noShow) keepReturned(job, match, row);
  }
}

/** A no-show that this row brings drops nobody whom the row marks as having returned. */
function keepReturned(job: ImportJob, match: Match, row: SlipLine): void {
  for (const [at, player] of job.playersOf(row).entries()) {
    const droppedNow = player?.noShowIn === match.id && job.before.players.get(player.id)?.noShowIn !== match.id;
    if (droppedNow && !player.left && !row.value.notes[SEATS[at] ?? "a"].dropped) {
      job.add([{ type: "player-returned", player: player.id }]);
    }
  }
}

/** Banks an open row's games, so that the match goes on from them. An export older than the ledger changes nothing. */
function fillOpenMatch(job: ImportJob, match: Match, score: Score, row: SlipLine): void {
  if (hasPlay(match)) {
    if (hasResult(match) || !contradicts(scoreOf(match), score)) return;
    const banked = `table ${match.table} has confirmed ${scoreText(scoreOf(match), match.names)}`;
    throw new InputError(`the row is open, but ${banked}. Empty "Not played" if the match is over.`, row.line);
  }
  if (score.draws > MAX_OPEN_DRAWS) {
    throw new InputError(`an open match may hold up to ${MAX_OPEN_DRAWS} drawn games.`, row.line);
  }
  const query = scoreQuery(score, match, job.state.hall.setSize);
  if (query && !job.reason) throw new InputError(query, row.line);
  const games = gamesSoFar(score);
  if (games.length > 0) job.add([{ type: "play-recorded", match: match.id, play: { games, imported: games.length } }]);
}
