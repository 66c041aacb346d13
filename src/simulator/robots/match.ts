import { pick, type Random } from "../../common/random.ts";
import { bySeat, opponentOf, SEATS, type Seat } from "../../common/seat.ts";
import { RobotGame, type RobotTable, type Twist } from "./game.ts";
import { expectSame } from "./phone.ts";
import { Piles } from "./piles.ts";
import { setsAt } from "./rig-kit.ts";
import type { RobotResult } from "./tally.ts";

interface MatchPlan {
  /** Time runs out at one game each, so the Orb flips decide. */
  readonly level?: boolean;
  readonly twists?: Twist[];
  /** The first game is won by Full Investigation. */
  readonly investigates?: boolean;
}

interface Won {
  readonly winner: Seat;
  readonly secrets: number;
  readonly investigates: boolean;
}

function winnersOf(random: Random, { level }: MatchPlan): Seat[] {
  const [first, second] = [pick(random, SEATS), pick(random, SEATS)];
  if (level) return [first, opponentOf(first)];
  return first === second ? [first, second] : [first, second, pick(random, SEATS)];
}

function resultOf(games: readonly Won[], orbWinner?: Seat): RobotResult {
  const won = bySeat((seat) => games.filter(({ winner }) => winner === seat));
  return {
    wins: bySeat((seat) => won[seat].length),
    secrets: bySeat((seat) => won[seat].reduce((sum, { secrets }) => sum + secrets, 0)),
    fullInvestigation: bySeat((seat) => won[seat].some(({ investigates }) => investigates)),
    orbWinner,
  };
}

/** Plays a fresh match at a rig or phone table. A level one still owes its `time-called` and `orb-flips`. */
export async function playMatch(table: RobotTable, plan: MatchPlan = {}): Promise<RobotResult> {
  const { screen, random } = table;
  const sets = setsAt(screen.view.table, table.rig?.kind);
  const games: Won[] = [];
  for (const winner of winnersOf(random, plan)) {
    const investigates = Boolean(plan.investigates) && games.length === 0;
    const piles = bySeat((seat) => new Piles(sets[seat], random));
    const turns = pick(random, [2, 3, 4, 5, 6]);
    const secrets = await new RobotGame(table, piles, { winner, turns, investigates, twists: plan.twists }).play();
    games.push({ winner, secrets, investigates });
    const { players } = screen.view;
    const banked = resultOf(games);
    expectSame(
      "The games and Secrets won",
      SEATS.map((seat) => [players[seat].wins, players[seat].secrets]),
      SEATS.map((seat) => [banked.wins[seat], banked.secrets[seat]]),
    );
  }
  return resultOf(games, plan.level ? pick(random, SEATS) : undefined);
}

/** A match on paper, of which the service learns only the slip. */
export function playOnPaper(random: Random, plan: MatchPlan = {}): RobotResult {
  const games = winnersOf(random, plan).map((winner, at) => ({
    winner,
    secrets: Math.floor(random() * 9) + 1,
    investigates: Boolean(plan.investigates) && at === 0,
  }));
  return resultOf(games, plan.level ? pick(random, SEATS) : undefined);
}
