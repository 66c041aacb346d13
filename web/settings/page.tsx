import type { JSX } from "hono/jsx/jsx-runtime";
import { MAX_MINUTES, MAX_PLACE } from "../../src/rules/tournament/commands.ts";
import { MAX_PLAYER_NAME, MAX_PLAYERS } from "../../src/rules/tournament/names.ts";
import { MAX_ROUNDS } from "../../src/rules/tournament/score.ts";
import type { Settings } from "../../src/rules/tournament/state.ts";
import { Form } from "../parts/controls.tsx";

interface Props {
  readonly settings: Settings;
  readonly setSize: number;
  readonly locked: boolean;
}

function Option(props: { name: string; value: string | number; chosen: string | number; label: string }): JSX.Element {
  return (
    <label>
      <input type="radio" name={props.name} value={props.value} checked={props.value === props.chosen} /> {props.label}
    </label>
  );
}

export function SettingsForm({ settings, setSize, locked }: Props): JSX.Element {
  const { name, date, place, places, circle, rounds, roundMinutes, lineMm, byeSecrets } = settings;
  return (
    <Form
      id="settings"
      edits={settings}
      // What an empty cap and an unticked box mean.
      send={{ type: "settings", places: null, circle: false }}
      class="stack narrow"
      saved="The settings are saved."
    >
      <section class="card stack">
        <label>
          Event name <input name="name" value={name} maxlength={MAX_PLAYER_NAME} required />
        </label>
        <div class="row">
          <label>
            Date <input name="date" type="date" value={date ?? ""} max="9999-12-31" />
          </label>
          <label>
            Most players
            <input
              name="places:number"
              type="number"
              value={places ?? ""}
              min={2}
              max={MAX_PLAYERS}
              placeholder="Any"
            />
          </label>
        </div>
        <label>
          Place <input name="place" value={place} maxlength={MAX_PLACE} />
        </label>
        <label>
          <input name="circle:boolean" type="checkbox" checked={circle} /> Circle of Truth is in the players' menu
        </label>
      </section>
      <section class="card stack">
        <div class="row">
          <label>
            Rounds <input name="rounds:number" type="number" value={rounds} min={1} max={MAX_ROUNDS} required />
          </label>
          <label>
            Minutes a round
            <input name="roundMinutes:number" type="number" value={roundMinutes} min={1} max={MAX_MINUTES} required />
          </label>
        </div>
        <p class="muted">You can add a round at any time. A new length applies when a clock is next started.</p>
      </section>
      <section class="card stack">
        <h2>{locked ? "Locked since round 1 was paired" : "These lock when round 1 is paired"}</h2>
        <fieldset disabled={locked}>
          <legend>Least height of a throw, above the stack</legend>
          <Option name="lineMm:number" value={150} chosen={lineMm} label="15 cm" />
          <Option name="lineMm:number" value={152.4} chosen={lineMm} label="A strict 6 inches (152.4 mm)" />
        </fieldset>
        <fieldset disabled={locked}>
          <legend>A bye, or an opponent's no-show, earns 3 points and</legend>
          <Option name="byeSecrets" value="none" chosen={byeSecrets} label="No Secrets" />
          <Option
            name="byeSecrets"
            value="average"
            chosen={byeSecrets}
            label="The player's average for a played round"
          />
        </fieldset>
        <p class="spread">
          Each player's set has {setSize} Mysteries.
          <a class="button" href="/catalogue">
            See the set
          </a>
        </p>
      </section>
      <div class="row">
        <button type="submit" class="primary">
          Save the settings
        </button>
      </div>
    </Form>
  );
}
