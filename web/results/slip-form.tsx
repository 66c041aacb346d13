import type { JSX } from "hono/jsx/jsx-runtime";
import { SEATS } from "../../src/common/seat.ts";
import type { OwedSlip } from "../../src/rules/tournament/slip-line.ts";
import type { MatchRow } from "../../src/views/results.ts";
import { Form, Tap } from "../parts/controls.tsx";

/** Takes a `result` or a `no-show`, and answers with what was saved. */
export const SLIP_CALL = "/results/slip";

function Count(props: { name: string; label: string; place?: string; value: number | undefined }): JSX.Element {
  const { name, label, place, value } = props;
  return (
    <input
      class={place}
      name={`${name}:number`}
      aria-label={label}
      value={value}
      inputmode="numeric"
      pattern="\s*[0-9]{0,4}\s*"
      title="A whole number"
      placeholder="0"
      autocomplete="off"
    />
  );
}

/** One match's slip. Its inputs come in the order that a slip is read out: games, Secrets, then the rare things. */
export function SlipForm({ match, alone }: { match: MatchRow; alone?: boolean }): JSX.Element {
  const { id, version, round, table, names, finished } = match;
  const old = finished ? match.score : undefined;
  const where = `${round === null ? "Friendly" : `Round ${round}`}, table ${table}`;
  const owed: OwedSlip = { id, version, round, table, names, fullInvestigation: match.score.fullInvestigation };
  const reason = (
    <label class="grow">
      {finished ? "Reason for the correction" : "Reason, if this overrules the table or is queried"}
      <input name="reason" maxlength={500} required={finished} autocomplete="off" />
    </label>
  );
  const noShows = [...SEATS, "both" as const].map((absent) => {
    const who = absent === "both" ? "both players" : names[absent];
    return (
      <Tap
        to={SLIP_CALL}
        send={{ type: "no-show", absent }}
        confirm={`Record a lost match for ${who}? A no-show is out of the event until they return or this is corrected.`}
      >
        No-show: {who}
      </Tap>
    );
  });
  return (
    <Form
      id={finished ? `slip-${id}-${version}` : `slip-${id}`}
      to={SLIP_CALL}
      send={{ type: "result", match: id, version }}
      class="card slip"
    >
      <div class="slip-head">
        <h3 data-table={table} data-owed={JSON.stringify(owed)}>
          {where}
        </h3>
        {!finished && match.summary && <span class="muted">So far: {match.summary}</span>}
        {!finished && match.timeCalled && <span class="badge warn">Orb flips</span>}
        {match.extraMinutes > 0 && <span class="badge info">+{match.extraMinutes} min</span>}
      </div>
      <div class="slip-counts">
        {["Games", "Secrets", "Full Inv."].map((heading, at) => (
          <small class={`column-${at + 2} muted`} aria-hidden="true">
            {heading}
          </small>
        ))}
        {SEATS.map((seat) => (
          <b class={`seat-${seat} column-1`}>{names[seat]}</b>
        ))}
        {SEATS.map((seat) => (
          <Count
            name={`wins.${seat}`}
            label={`Games won by ${names[seat]}`}
            place={`seat-${seat} column-2`}
            value={old?.wins[seat]}
          />
        ))}
        {SEATS.map((seat) => (
          <Count
            name={`secrets.${seat}`}
            label={`Secrets of ${names[seat]}`}
            place={`seat-${seat} column-3`}
            value={old?.secrets[seat]}
          />
        ))}
        {SEATS.map((seat) => (
          <label class={`seat-${seat} column-4`}>
            <input
              type="checkbox"
              name={`fullInvestigation.${seat}:boolean`}
              checked={match.score.fullInvestigation[seat]}
            />
            <span class="unseen">Full Investigation by {names[seat]}</span>
          </label>
        ))}
      </div>
      <div class="row slip-rest">
        <div class="slip-draws">
          <small class="muted" aria-hidden="true">
            Draws
          </small>
          <Count name="draws" label="Drawn games" value={old?.draws} />
        </div>
        <label class="grow">
          <small>Orb winner</small>
          <select name="orbWinner">
            <option value="">None</option>
            {SEATS.map((seat) => (
              <option value={seat} selected={old?.orbWinner === seat}>
                {names[seat]}
              </option>
            ))}
          </select>
        </label>
        <button type="submit" class="primary">
          Save
        </button>
      </div>
      {alone ? (
        <div class="row slip-more">
          {reason}
          {noShows}
        </div>
      ) : (
        <details class="slip-more">
          <summary>Reason, no-show, extra time</summary>
          <div class="row">
            {reason}
            {noShows}
            <a class="button" href={`/results/${id}`}>
              Games and extra time
            </a>
          </div>
        </details>
      )}
    </Form>
  );
}
