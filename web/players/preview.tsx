import type { JSX } from "hono/jsx/jsx-runtime";
import type { ListReading } from "../../src/rules/sheets/player-list.ts";
import type { ListRow } from "../../src/rules/sheets/player-sheet.ts";
import { MAX_PLAYER_NAME, nameKey } from "../../src/rules/tournament/names.ts";
import { Form, Tap } from "../parts/controls.tsx";

interface PreviewProps {
  /** The text of each sheet. It travels with the page, so that the service keeps nothing between taps. */
  readonly sheets: readonly string[];
  readonly sheet: number;
  readonly reading: ListReading;
  /** The lines whose name is registered already, or comes earlier in the list. */
  readonly duplicates: ReadonlySet<number>;
  /** The keys of the names that are listed but not here yet. */
  readonly ahead: ReadonlySet<string>;
}

const PICK = "/players/pick";

/** A list before it is registered: the organiser picks the column of names, and unticks what is no player. */
export function ListPreview({ sheets, sheet, reading, duplicates, ahead }: PreviewProps): JSX.Element {
  const { columns, picked, rows, byLine } = reading;
  const usable = rows.some(({ kind, fault }) => kind !== "heading" && !fault);
  const mustPick = !usable && picked.length === 0 && columns.length > 1;
  return (
    <hx-partial id="import-report" hx-swap="innerHTML show:top">
      <h2>Check the list</h2>
      <Form to={PICK} send={{ sheets, sheet }} class="stack">
        {sheets.length > 1 && (
          <fieldset class="row picks">
            <legend>Which sheet?</legend>
            {sheets.map((_, at) => (
              <Tap to={PICK} send={{ sheet: at }} pressed={at === sheet}>
                Sheet {at + 1}
              </Tap>
            ))}
          </fieldset>
        )}
        {(columns.length > 1 || reading.question) && (
          <fieldset class="row picks">
            <legend>Which column holds the names?</legend>
            {columns.map(({ place, label }) => (
              <Tap to={PICK} send={{ column: place }} pressed={picked.includes(place)}>
                {label}
              </Tap>
            ))}
            {byLine && !mustPick && (
              <Tap to={PICK} pressed={picked.length === 0}>
                The whole line
              </Tap>
            )}
          </fieldset>
        )}
      </Form>
      {!mustPick && !reading.question && (
        <Form to="/players/list" class="stack">
          <p class="muted" data-draft="The list of players">
            Nobody is registered yet. Untick any line that is not a player.
          </p>
          <ul class="plain-list preview-rows">
            {rows.map((row) => (
              <Line row={row} duplicate={duplicates.has(row.line)} ahead={ahead.has(nameKey(row.value.name))} />
            ))}
          </ul>
          <div class="row">
            <button type="submit" class="primary">
              Register the ticked names
            </button>
          </div>
        </Form>
      )}
    </hx-partial>
  );
}

function Line({ row, duplicate, ahead }: { row: ListRow; duplicate: boolean; ahead: boolean }): JSX.Element {
  const { line, value, kind, fault } = row;
  const barred = duplicate || fault !== undefined;
  return (
    <li>
      <label>
        <input
          type="checkbox"
          name="rows:list"
          value={JSON.stringify({ line, value })}
          checked={!barred && kind !== "heading"}
          disabled={barred}
        />
        <span>
          {value.name.slice(0, MAX_PLAYER_NAME)} {value.house && <span class="badge info">House</span>}{" "}
          {value.substitute && <span class="badge info">Substitute</span>}{" "}
          {kind === "heading" && <span class="badge">Looks like a heading</span>}
          {kind === "doubtful" && <span class="badge warn">May be a title</span>}{" "}
          {duplicate && <span class="badge warn">Duplicate</span>}
          {ahead && !duplicate && <span class="badge info">Signed up: this checks them in</span>}
          {fault && kind !== "heading" && (
            <small class="muted">
              Line {line}: {fault}
            </small>
          )}
        </span>
      </label>
    </li>
  );
}
