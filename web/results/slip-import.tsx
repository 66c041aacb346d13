import type { JSX } from "hono/jsx/jsx-runtime";
import { counted } from "../../src/common/words.ts";
import type { ImportChanges } from "../../src/views/import-changes.ts";
import { Form } from "../parts/controls.tsx";

const MOST_LINES = 200;

export function SlipImport(): JSX.Element {
  return (
    <details class="card">
      <summary>Import slips from a spreadsheet</summary>
      <Form to="/results/import" class="stack" upload fills="import-preview">
        <p class="muted">
          The whole file applies, or none of it. Its columns are Round, Player 1, Player 2, Wins 1, Wins 2, Draws,
          Secrets 1, Secrets 2 and Orb winner.
        </p>
        <label>
          File <input name="file" type="file" accept=".csv,.tsv,.txt,.xlsx" />
        </label>
        <label>
          Or paste the rows, with their header <textarea name="text" rows={4} />
        </label>
        <label>
          Reason, if it changes a result or is queried <input name="reason" maxlength={500} />
        </label>
        <div class="row">
          <button type="submit">See what it changes</button>
        </div>
      </Form>
      <div id="import-preview" aria-live="polite" />
    </details>
  );
}

export function Lines({ heading, lines }: { heading: string; lines: readonly string[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <section>
      <h3>{heading}</h3>
      <ul>
        {lines.slice(0, MOST_LINES).map((line) => (
          <li class="wrap">{line}</li>
        ))}
        {lines.length > MOST_LINES && <li>And {lines.length - MOST_LINES} more.</li>}
      </ul>
    </section>
  );
}

interface PreviewProps {
  readonly changes: ImportChanges;
  readonly text: string;
  readonly reason: string;
  /** Stands for `changes`, so that nothing is imported that the sender has not seen. */
  readonly digest: string;
  /** The sender agreed to an earlier preview, and the event has changed since. */
  readonly again: boolean;
}

export function ImportPreview({ changes, text, reason, digest, again }: PreviewProps): JSX.Element {
  const { event, corrections, results, missing } = changes;
  return (
    <hx-partial id="import-preview" hx-swap="innerHTML show:top">
      {event.length + corrections.length + results.length === 0 ? (
        <p class="notice info">This file changes nothing: the event already has all of it.</p>
      ) : (
        <Form to="/results/import" class="stack" upload>
          <h2 data-draft="The import">What this import will change</h2>
          {again && <p class="notice">Nothing was imported yet, because the event has changed. Read this again.</p>}
          <Lines heading="Players, rounds and settings" lines={event} />
          <Lines heading={counted(corrections.length, "changed result")} lines={corrections} />
          <Lines heading={counted(results.length, "new result")} lines={results} />
          <Lines heading="Still missing afterwards" lines={missing} />
          <input type="hidden" name="text" value={text} />
          <input type="hidden" name="reason" value={reason} />
          <input type="hidden" name="digest" value={digest} />
          <div class="row">
            <button type="submit" class="primary">
              Import the slips
            </button>
          </div>
        </Form>
      )}
    </hx-partial>
  );
}

export function ImportDone({ message }: { message: string }): JSX.Element {
  return (
    <hx-partial id="import-preview" hx-swap="innerHTML">
      <p class="notice good">{message}</p>
    </hx-partial>
  );
}
