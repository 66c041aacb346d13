import type { JSX } from "hono/jsx/jsx-runtime";
import { FORMAT_LOCKED } from "../../src/rules/event-format.ts";
import type { FormatChanges } from "../../src/views/format-changes.ts";
import { Form, Tap } from "../parts/controls.tsx";
import { Lines } from "../results/slip-import.tsx";

export function FormatFile({ locked }: { locked: boolean }): JSX.Element {
  return (
    <div class="stack narrow">
      <section class="card stack" id="format">
        <h2>The format as a file</h2>
        <p class="muted">
          Pass the settings, cards, Mysteries, pictures and card lists to another organiser. The file holds no player or
          link, nor the event's name, date or place.
        </p>
        <div class="row">
          {/* With `download`, a browser would hide the reason for a refusal. */}
          <a class="button" href="/api/export/format.json">
            Download the format
          </a>
        </div>
        {locked ? (
          <p class="muted">{FORMAT_LOCKED}</p>
        ) : (
          <Form id="import-format" to="/api/format?preview" class="stack" upload fills="format-preview">
            <label>
              A format to import <input name="file" type="file" required />
            </label>
            <div class="row">
              <button type="submit">See what it changes</button>
            </div>
            <div id="format-preview" class="stack" aria-live="polite" />
          </Form>
        )}
      </section>
    </div>
  );
}

/** It stands inside the form, so that its button sends the chosen file again. */
export function FormatPreview({ changes, digest }: { changes: FormatChanges; digest: string }): JSX.Element {
  return (
    <hx-partial id="format-preview" hx-swap="innerHTML show:top">
      {Object.values(changes).flat().length === 0 ? (
        <p class="notice info">This file changes nothing: the event already has this format.</p>
      ) : (
        <>
          <h2>What this import will change</h2>
          <Lines heading="Settings" lines={changes.settings} />
          <Lines heading="X-Files Cards" lines={changes.cards} />
          <Lines heading="Mysteries" lines={changes.mysteries} />
          <Lines heading="Card lists" lines={changes.lists} />
          <div class="row">
            <Tap to={`/api/format?agreed=${digest}`} class="primary" upload clears>
              Import the format
            </Tap>
          </div>
        </>
      )}
    </hx-partial>
  );
}
