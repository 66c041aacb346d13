import type { JSX } from "hono/jsx/jsx-runtime";
import { MAX_TABLE } from "../../src/common/seat.ts";
import { counted, listed, someOf } from "../../src/common/words.ts";
import type { TournamentCommandOf } from "../../src/rules/tournament/commands.ts";
import { OUTDATED } from "../../src/rules/tournament/rounds.ts";
import type { NewSeats, NextRound, PairingRow, RoundsView, RoundView } from "../../src/views/rounds.ts";
import { Form, Tap } from "../parts/controls.tsx";
import {
  ByeNotice,
  ClockControls,
  PairNext,
  PlayerChoice,
  RoundTabs,
  WaitingNotice,
} from "../parts/round-controls.tsx";

interface Props {
  readonly round: RoundView;
}

const UNBANKED = "A game in progress there is abandoned.";

function seen(round: RoundView): { round: number; version: number } {
  return { round: round.number, version: round.version };
}

/** Every control that undoes a published pairing asks first, so it may abandon a game in progress. */
function undoing(round: RoundView): { round: number; version: number; abandon: boolean } {
  return { ...seen(round), abandon: round.published };
}

/** A no-show's drop goes with its result. */
function noShowsUndone(rows: readonly PairingRow[]): string {
  const names = rows.flatMap(({ noShows }) => noShows);
  if (names.length === 0) return "";
  return ` That takes back the no-show of ${someOf(names)}, who will be in the event again until you drop them.`;
}

/** Sends a swap or a pairing by hand, and answers with a question if it needs one. */
export const SEATS_CALL = "/rounds/seats";

/** It is gone once the pairings change, and other redraws leave it alone. */
function questionId({ version }: Pick<RoundView, "version">, type: SeatChange["type"]): string {
  return `${type}-question-${version}`;
}

export type SeatChange = TournamentCommandOf<"swap" | "pair-by-hand">;

export function SeatsQuestion(props: NewSeats & { command: SeatChange; restarts: boolean }): JSX.Element {
  const { command, seats, repeats, restarts } = props;
  return (
    <hx-partial id={questionId(command, command.type)} hx-swap="innerHTML">
      <div class={repeats.length > 0 ? "notice stack bad" : "notice stack"} role="alert">
        <p>{seats.join(" ")}</p>
        {repeats.length > 0 && <b>That makes {listed(repeats)}.</b>}
        {restarts && <p>Both their tables start afresh. {UNBANKED}</p>}
        <div class="row">
          <Tap send={command} class="primary">
            Seat them so
          </Tap>
        </div>
      </div>
    </hx-partial>
  );
}

function Next({ next, planned }: { next: NextRound; planned: number }): JSX.Element {
  return (
    <section class="card stack next-step" id="next-round">
      <h2>{next.extra ? "Every round has been played" : `Round ${next.number} of ${planned}`}</h2>
      {next.extra ? (
        <div class="row">
          <a class="button primary" href="/prizes">
            See the prize lists
          </a>
          <PairNext next={next} />
        </div>
      ) : (
        <>
          {next.obstacles.map((text) => (
            <p class="notice">{text}</p>
          ))}
          <PairNext next={next} />
          <p class="muted">You see a preview first. Nobody else does until you publish it.</p>
        </>
      )}
    </section>
  );
}

function Row({ round, row }: Props & { row: PairingRow }): JSX.Element {
  const where = row.table === null ? "the bye" : `table ${row.table}`;
  const loss = row.games ? `Its ${row.games} and its Secrets are thrown away.` : row.table ? UNBANKED : "";
  return (
    <tr id={`pairing-${row.id}`}>
      <th scope="row" class="mono">
        {row.table ?? "Bye"} {row.rig && <span class="badge info">Rig</span>}{" "}
        {row.fixed && <span class="badge">Fixed</span>}
      </th>
      <td>
        <div class="versus">
          {row.players.map(({ name, points }, at) => (
            <span>
              {at > 0 && <span class="muted">v </span>}
              {name} {round.number > 1 && <small class="muted">{points}&nbsp;pts</small>}
            </span>
          ))}
        </div>
        {row.repeat && <span class="badge warn">{row.table === null ? "Second bye" : "Rematch"}</span>}{" "}
        {row.games && (
          <span class={row.finished ? "badge good" : "badge"}>
            {row.finished ? "Ended" : "So far"} {row.games}
          </span>
        )}
      </td>
      {round.editable && (
        <td class="number">
          <Tap
            send={{ type: "unpair", ...undoing(round), player: row.players[0]?.id ?? "", discard: row.games ? 1 : 0 }}
            label={`Unpair ${where}`}
            confirm={round.published ? `Unpair ${where}? ${loss}${noShowsUndone([row])}` : undefined}
          >
            Unpair
          </Tap>
        </td>
      )}
    </tr>
  );
}

function whoIsUnseated({ unseated }: RoundView): string {
  return someOf(unseated.map(({ name }) => name));
}

function ByHand({ round }: Props): JSX.Element {
  const [a, b, third] = round.free;
  const asking = { to: SEATS_CALL, fills: questionId(round, "pair-by-hand") };
  return (
    <section class="card stack" id="by-hand">
      <h2>No seat yet: {whoIsUnseated(round)}</h2>
      {a && b && !third && (
        <div class="row">
          <Tap {...asking} send={{ type: "pair-by-hand", ...seen(round), a: a.id, b: b.id }} class="primary">
            Seat {a.name} against {b.name}
          </Tap>
        </div>
      )}
      <Form id="pair-by-hand" {...asking} send={{ type: "pair-by-hand", ...seen(round) }} class="row">
        <PlayerChoice id="hand-a" name="a" label="Seat" players={round.free} />
        <PlayerChoice id="hand-b" name="b" label="Against" players={round.free} nobody="Nobody: a bye" />
        <button type="submit">Pair them</button>
      </Form>
      <div id={asking.fills} class="question" hx-morph-skip-children />
      {round.published && (
        <p class="muted">A late entry who gets no seat misses this round, and is paired in the next.</p>
      )}
    </section>
  );
}

function Changes({ round }: Props): JSX.Element {
  const discard = round.rows.filter((row) => row.games).length;
  const loss = discard > 0 ? `What has been won at ${counted(discard, "table")} is thrown away.` : "";
  const ask = (question: string): string | undefined =>
    round.published ? `${question} Games in progress are abandoned. ${loss}${noShowsUndone(round.rows)}` : undefined;
  const repeats = round.rows.some((row) => row.repeat);
  return (
    <details class="card" id="change-seats">
      <summary>Swap seats, move a match or pair again</summary>
      <div class="stack">
        {/* Out of the way, because someone who arrives between rounds belongs in the next one. */}
        {round.complete && round.unseated.length > 0 && <ByHand round={round} />}
        <Form
          id="swap"
          send={{ type: "swap", ...undoing(round) }}
          class="row"
          to={SEATS_CALL}
          fills={questionId(round, "swap")}
        >
          <PlayerChoice id="swap-a" name="a" label="Swap" players={round.swappable} />
          <PlayerChoice id="swap-b" name="b" label="With" players={round.swappable} />
          <button type="submit">Swap seats</button>
        </Form>
        <div id={questionId(round, "swap")} class="question" hx-morph-skip-children />
        <Form id="move-match" send={{ type: "move-match", ...seen(round) }} class="row" clears>
          <label>
            From table <input name="from:number" type="number" min={1} max={MAX_TABLE} required />
          </label>
          <label>
            To table <input name="to:number" type="number" min={1} max={MAX_TABLE} required />
          </label>
          <label>
            <input type="checkbox" name="exchange:boolean" /> Exchange with a match that is there
          </label>
          <button type="submit">Move the match</button>
        </Form>
        <div class="row">
          <Tap
            send={{ type: "pair", ...undoing(round), discard, allowRepeats: repeats }}
            confirm={ask(`Pair the whole round again${repeats ? ", with rematches allowed" : ""}?`)}
          >
            Pair again
          </Tap>
          <Tap
            send={{ type: "cancel-round", ...undoing(round), discard }}
            class="danger"
            confirm={ask("Cancel the round?")}
          >
            Cancel round {round.number}
          </Tap>
        </div>
      </div>
    </details>
  );
}

function Round({ round }: Props): JSX.Element {
  return (
    <section class="stack" id={`round-${round.number}`}>
      <div class="spread">
        <h2>
          Round {round.number}{" "}
          <span class={round.published ? "badge good" : "badge warn"}>{round.published ? "Published" : "Preview"}</span>
        </h2>
        {round.published ? (
          <div class="row">
            <a class="button" href="/find">
              By name
            </a>
            <a class="button" href="/print">
              Print
            </a>
            <a class="button" href={round.editable ? "/results" : `/results?round=${round.number}`}>
              Results
            </a>
          </div>
        ) : (
          <Tap
            send={{ type: "publish", ...seen(round), anyway: round.outdated }}
            class={round.outdated ? undefined : "primary"}
            disabled={round.obstacles.length > 0}
          >
            Publish round {round.number}
            {round.outdated && " anyway"}
          </Tap>
        )}
      </div>
      {round.rows.length > 0 && round.obstacles.map((text) => <p class="notice">{text}</p>)}
      {round.outdated && (
        <div class="notice spread" id="outdated" role="alert">
          <p>{OUTDATED}</p>
          <Tap
            send={{ type: "pair", ...seen(round), allowRepeats: round.rows.some((row) => row.repeat) }}
            class="primary"
          >
            Pair on the corrected results
          </Tap>
        </div>
      )}
      {round.clashes.map((text) => (
        <p class="notice">{text}</p>
      ))}
      {round.editable && !round.complete && round.unseated.length > 0 && <ByHand round={round} />}
      {round.editable && round.complete && round.unseated.length > 0 && (
        <p class="muted">Missed this round: {whoIsUnseated(round)}.</p>
      )}
      {round.editable && <Changes round={round} />}
      <table id="pairings" hidden={round.rows.length === 0}>
        <thead>
          <tr>
            <th>Table</th>
            <th>Players</th>
            {round.editable && <td />}
          </tr>
        </thead>
        <tbody>
          {round.rows.map((row) => (
            <Row round={round} row={row} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Rounds({ view }: { view: RoundsView }): JSX.Element {
  return (
    <>
      <ByeNotice bye={view.bye} />
      {view.waiting.map((waiting) => (
        <WaitingNotice waiting={waiting} organiser />
      ))}
      {view.next && <Next next={view.next} planned={view.planned} />}
      <ClockControls clock={view.clock} />
      <RoundTabs path="/rounds" count={view.paired} shown={view.round?.number ?? 0} />
      {view.round && <Round round={view.round} />}
    </>
  );
}
