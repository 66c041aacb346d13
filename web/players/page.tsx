import type { JSX } from "hono/jsx/jsx-runtime";
import { MAX_TABLE } from "../../src/common/seat.ts";
import { versionOf } from "../../src/common/version.ts";
import { counted } from "../../src/common/words.ts";
import { MAX_PLAYER_NAME } from "../../src/rules/tournament/names.ts";
import {
  detailsOf,
  type PlayerDetails,
  type PlayerOption,
  type PlayerRow,
  type PlayersView,
} from "../../src/views/players.ts";
import { Drawer, Form, Tap } from "../parts/controls.tsx";
import { Finder } from "../parts/finder.tsx";
import { ByeNotice } from "../parts/round-controls.tsx";

export function Registration(): JSX.Element {
  return (
    <section class="card stack">
      <Form id="register" to="/players/register" class="row" clears>
        <label class="grow">
          Name{" "}
          <input name="name" required maxlength={MAX_PLAYER_NAME} autocomplete="off" autocapitalize="words" autofocus />
        </label>
        <button type="submit" class="primary">
          Register
        </button>
        <label>
          <input type="checkbox" name="substitute:boolean" /> Has a substitute thrower
        </label>
      </Form>
      <details>
        <summary>Paste a list or import a sheet</summary>
        <Form to="/players/preview" class="stack" upload clears>
          <label>
            One player a line <textarea name="text" rows={6} />
          </label>
          <label>
            Or a sign-up sheet, as CSV or .xlsx <input name="file" type="file" accept=".csv,.tsv,.txt,.xlsx" />
          </label>
          <div class="row">
            <button type="submit">Preview the list</button>
          </div>
        </Form>
      </details>
      <div id="import-report" class="stack" role="status" />
    </section>
  );
}

interface Report {
  readonly registered: number;
  readonly duplicates: readonly string[];
}

/** Stays on the page, unlike a toast, because each name needs a decision. */
export function ImportReport({ registered, duplicates }: Report): JSX.Element {
  return (
    <hx-partial id="import-report" hx-swap="innerHTML">
      <p class={duplicates.length > 0 ? "notice" : "notice good"}>
        Registered {counted(registered, "player")}.
        {duplicates.length > 0 &&
          ` Left out as duplicates: ${duplicates.join(", ")}. If one is someone else, add an initial or a nickname.`}
      </p>
    </hx-partial>
  );
}

function Remove({ id, name }: PlayerOption): JSX.Element {
  return (
    <Tap send={{ type: "remove-player", player: id }} label={`Remove ${name}`} confirm={`Remove ${name}?`}>
      Remove
    </Tap>
  );
}

/** The inside of a row's drawer. A booked player's row has no room for Remove, so it is here. */
export function PlayerEditor({ player, booked }: { player: PlayerDetails; booked: boolean }): JSX.Element {
  const { name, substitute, house } = player;
  const edit = { type: "edit-player", player: player.id } as const;
  return (
    <>
      <Form send={edit} edits={player} class="row" saved="The name is saved.">
        <label class="grow">
          New name <input name="name" value={name} required maxlength={MAX_PLAYER_NAME} />
        </label>
        <button type="submit">Rename</button>
      </Form>
      <Form send={{ table: null, ...edit }} edits={player} class="row" saved="The table is saved.">
        <label>
          Fixed table, or empty for none
          <input name="table:number" type="number" min={1} max={MAX_TABLE} value={player.table ?? ""} />
        </label>
        <button type="submit">Save the table</button>
      </Form>
      <div class="row">
        <Tap send={{ substitute: !substitute, ...edit }} edits={player} pressed={substitute}>
          Substitute thrower
        </Tap>
        <Tap send={{ house: !house, ...edit }} edits={player} pressed={house}>
          House player
        </Tap>
        {booked && <Remove {...player} />}
      </div>
    </>
  );
}

/** The one thing that the organiser most often does to this player. */
function RowAction({ id, name, dropped, ahead, booked, removable }: PlayerRow): JSX.Element {
  if (ahead === "waiting" && !dropped) {
    return (
      <Tap send={{ type: "expect", player: id }} label={`Let in: ${name}`}>
        Let in
      </Tap>
    );
  }
  if (dropped) {
    return (
      <Tap send={{ type: ahead ? "expect" : "return", player: id }} label={`Return ${name}`}>
        Return
      </Tap>
    );
  }
  if (booked && removable) {
    return (
      <Tap send={{ type: ahead ? "check-in" : "expect", player: id }} label={`Here: ${name}`} pressed={!ahead}>
        {ahead ? "☐" : "✓"} Here
      </Tap>
    );
  }
  if (removable) return <Remove id={id} name={name} />;
  return (
    <Tap send={{ type: "drop", player: id }} label={`Drop ${name}`}>
      Drop
    </Tap>
  );
}

function Row({ player, turn }: { player: PlayerRow; turn?: number }): JSX.Element {
  const { id, name, substitute, house, dropped, ahead } = player;
  return (
    <li class="card player" id={`player-${id}`} data-find={name}>
      <Drawer from={`/players/${id}/edit?version=${versionOf(detailsOf(player))}`}>
        {turn && `${turn}. `}
        <span class={dropped ? "muted" : undefined}>{name}</span>{" "}
        {dropped && <span class="badge bad">{ahead ? "Not coming" : "Dropped"}</span>}{" "}
        {house && <span class="badge info">House</span>} {substitute && <span class="badge info">Substitute</span>}{" "}
        {player.table !== null && <span class="badge info">Table {player.table}</span>}{" "}
        {player.waiting && <span class="badge warn">Not seated</span>}{" "}
        {player.looksLike && <span class="badge warn">Like {player.looksLike}</span>}
      </Drawer>
      <RowAction {...player} />
    </li>
  );
}

function sayNumbers({ rows }: PlayersView): string {
  const count = (ahead: boolean, dropped: boolean): number =>
    rows.filter((row) => Boolean(row.ahead) === ahead && row.dropped === dropped).length;
  const [expected, dropped] = [count(true, false), count(false, true)];
  const here = counted(count(false, false), "player");
  return `${here}${expected > 0 ? ` here, ${expected} expected` : ""}${dropped > 0 ? `, and ${dropped} dropped` : ""}`;
}

function sayCap({ taken, cap }: NonNullable<PlayersView["places"]>): string {
  if (taken <= cap) return `Places taken: ${taken} of ${cap}. You can register or let in more than that.`;
  return `Places taken: ${taken}, which is past the cap of ${cap}. Nobody loses theirs, and new sign-ups wait.`;
}

export function PlayerList({ view }: { view: PlayersView }): JSX.Element {
  return (
    <>
      <div class="spread">
        <h2>{sayNumbers(view)}</h2>
        {view.rows.filter((row) => row.removable).length > 1 && (
          <a class="button" href="/players/remove">
            Remove many
          </a>
        )}
        {view.rows.length > 1 && (
          <a class="button" href="/rounds">
            Go to the rounds
          </a>
        )}
      </div>
      {view.places && (
        <p id="places" class="muted">
          {sayCap(view.places)}
        </p>
      )}
      {view.started && (
        <p class="muted">
          A late entry gets nothing for missed rounds. A drop takes effect at the next pairing, and keeps their results.
        </p>
      )}
      {view.clashes.map((text) => (
        <p class="notice">{text}</p>
      ))}
      <ByeNotice bye={view.bye} />
      {view.rows.some(({ booked }) => booked) && <Finder label="Find a player" />}
      <ul class="grid plain-list" id="player-list">
        {view.rows.map((player) => (
          <Row player={player} />
        ))}
      </ul>
      {view.waitingList.length > 0 && (
        <section id="waiting-list" class="stack">
          <h2>Waiting list</h2>
          <p class="muted">A place that comes free goes to the first in line, who is then expected.</p>
          <ul class="grid plain-list">
            {view.waitingList.map((player, at) => (
              <Row player={player} turn={at + 1} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
