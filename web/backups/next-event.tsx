import type { JSX } from "hono/jsx/jsx-runtime";
import { MAX_PLACE } from "../../src/rules/tournament/commands.ts";
import { MAX_PLAYER_NAME } from "../../src/rules/tournament/names.ts";
import type { EventSummary } from "../../src/views/backups.ts";
import { Form } from "../parts/controls.tsx";

/** The running event is the first of `events`, and so the first choice. */
export function NextEventForm({ events }: { events: readonly EventSummary[] }): JSX.Element {
  return (
    <Form
      id="new-event"
      to="/api/events"
      class="card stack"
      confirm="Switch every screen to a new event? This one is kept."
    >
      <h2>The next event</h2>
      <p class="muted">It takes over every screen, so first let the players save their case files.</p>
      <label>
        Its settings, cards, Mysteries and card lists
        <select name="like:number">
          {events.map(({ id, number, name }) => (
            <option value={id}>
              Like {name} (event {number})
            </option>
          ))}
          <option value="">Start from the defaults</option>
        </select>
      </label>
      <label>
        <input type="checkbox" name="players:boolean" /> Bring that event's players along
      </label>
      <p class="muted">They are expected until they check in, and their phones still know them.</p>
      <label>
        New event's name <input name="name" required maxlength={MAX_PLAYER_NAME} />
      </label>
      <div class="row">
        <label>
          Date <input name="date" type="date" max="9999-12-31" />
        </label>
      </div>
      <label>
        Place <input name="place" value={events[0]?.place} maxlength={MAX_PLACE} />
      </label>
      <div class="row">
        <button type="submit" class="primary">
          Start a new event
        </button>
      </div>
    </Form>
  );
}
