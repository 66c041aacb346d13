import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { counted } from "../../src/common/words.ts";
import { TIEBREAK_NAMES, TIEBREAKS } from "../../src/rules/tournament/standings.ts";
import {
  FIGURE_HEADINGS,
  figureText,
  type PlaceView,
  type PlayerRoundView,
  type TotalView,
} from "../../src/views/standings.ts";

export const TIEBREAK_ORDER = `Places go by ${TIEBREAKS.map((key) => TIEBREAK_NAMES[key]).join(", then ")}.`;

export function PlaceRow({ id, place }: { id?: string; place: PlaceView }): JSX.Element {
  const page = `/standings/${place.id}`;
  return (
    <tr id={id} data-find={place.player}>
      <td class="number">{`${place.shared ? "=" : ""}${place.rank}`}</td>
      <td class="wrap">
        <a href={page}>{place.player}</a> {place.dropped && <span class="badge">Dropped</span>}
        {place.decidedBy.length > 0 && (
          <small>Tiebreak: {place.decidedBy.map((key) => FIGURE_HEADINGS[key]).join(", ")}</small>
        )}
      </td>
      {TIEBREAKS.map((key) => (
        <td class={`number ${key}${place.decidedBy.includes(key) ? " decided" : ""}`}>
          {key === "secrets" ? <a href={page}>{figureText(key, place[key])}</a> : figureText(key, place[key])}
        </td>
      ))}
    </tr>
  );
}

export function StandingHeadings(): JSX.Element {
  return (
    <tr>
      <th class="number">#</th>
      <th>Player</th>
      {TIEBREAKS.map((key) => (
        <th class={`number ${key}`}>{FIGURE_HEADINGS[key]}</th>
      ))}
    </tr>
  );
}

export function StandingTable({ rows, above }: { rows: Child[]; above?: Child }): JSX.Element {
  return (
    <table class="standings">
      <thead>
        {above}
        <StandingHeadings />
      </thead>
      <tbody>{rows}</tbody>
    </table>
  );
}

export function Standings({ heading, rows }: { heading: Child; rows: Child[] }): JSX.Element {
  if (rows.length === 0) return <p class="notice info">Nobody has registered yet.</p>;
  return (
    <>
      {heading}
      <div class="spread">
        <p class="muted">Tap a name or a total for its rounds and games.</p>
        <a class="button screen-only" href="/share">
          Picture for a chat
        </a>
      </div>
      <StandingTable rows={rows} />
      <p class="muted">{TIEBREAK_ORDER} Secrets count once their game is won and confirmed.</p>
    </>
  );
}

function RoundCard({ line }: { line: PlayerRoundView }): JSX.Element {
  return (
    <section class="card stack">
      <h3 class="spread">
        Round {line.round}
        {line.table !== null && `, table ${line.table}`} <span class="secrets">{counted(line.secrets, "Secret")}</span>
      </h3>
      <p class="wrap">{line.summary}</p>
      {line.games.map(({ summary, secrets }, at) => (
        <p class="spread muted game">
          Game {at + 1}: {summary} <span>{counted(secrets, "Secret")}</span>
        </p>
      ))}
      {line.overruled && <p class="notice">A judge's entry replaces these games.</p>}
      {line.match && line.games.length > 0 && (
        <a class="button" href={`/matches/${line.match}`}>
          Throws and history
        </a>
      )}
    </section>
  );
}

export function Total({ total }: { total: TotalView | undefined }): JSX.Element {
  if (!total) return <p class="notice">This player is no longer in the event.</p>;
  return (
    <>
      <h2 class="wrap">
        {total.player} <span class="badge good">{`${total.shared ? "Shared place" : "Place"} ${total.rank}`}</span>
      </h2>
      {total.rounds.length > 0 && (
        <a id="case-file" class="button" href={`/standings/${total.id}/case-file`}>
          Case file, as a picture
        </a>
      )}
      <dl class="figures">
        {TIEBREAKS.map((key) => (
          <div class={`card ${key}${total.decidedBy.includes(key) ? " decided" : ""}`}>
            <dt>{FIGURE_HEADINGS[key]}</dt>
            <dd>{figureText(key, total[key])}</dd>
          </div>
        ))}
      </dl>
      {total.reasons.map((reason) => (
        <p class="notice info wrap">{reason}</p>
      ))}
      {total.penalty < 0 && (
        <p class="notice bad">Collusion penalty: {figureText("secrets", total.penalty)} Secrets.</p>
      )}
      <div class="grid">
        {total.rounds.map((line) => (
          <RoundCard line={line} />
        ))}
      </div>
      <p class="muted">{TIEBREAK_ORDER}</p>
    </>
  );
}
