import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { dateInWords } from "../../src/common/words.ts";
import { type BackupRow, dateOf, type EventSummary, progressOf } from "../../src/views/backups.ts";
import { Drawer, Form, Tap } from "../parts/controls.tsx";
import { NextEventForm } from "./next-event.tsx";

interface Props {
  readonly events: readonly EventSummary[];
  readonly backups: readonly BackupRow[];
  readonly setAside: readonly string[];
  readonly freeBytes: number;
  readonly storageFault: boolean;
  readonly warnings: readonly string[];
  readonly secondFolder: string | null;
}

function sizeOf(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${Math.round(bytes / 1e3)} kB`;
}

function titleOf(name: string): string {
  const words = name.replace(/^\d+-|\.sqlite$/g, "").replace(/^event-(\d+)-/, "event $1, ");
  const title = words.replace(/round-\d+$/, "after $&").replaceAll("-", " ");
  return title.charAt(0).toUpperCase() + title.slice(1);
}

export function EventLine({ event, children }: { event: EventSummary; children?: Child }): JSX.Element {
  return (
    <div class="spread line">
      <div>
        <b class="wrap">
          Event {event.number}: {event.name}
        </b>
        {event.date && <p>{dateInWords(event.date)}</p>}
        <p class="muted">{progressOf(event)}</p>
      </div>
      {children}
    </div>
  );
}

export function EventsAndBackups(props: Props): JSX.Element {
  const { events, backups, setAside, freeBytes, storageFault, warnings, secondFolder } = props;
  return (
    <>
      {storageFault && (
        <p class="notice bad" role="alert">
          <b>The disk is full or failing, so nothing can be saved.</b> Download a backup now, then remove old ones to
          make room. This clears by itself.
        </p>
      )}
      {warnings.map((warning) => (
        <p class="notice bad" role="alert">
          {warning}
        </p>
      ))}
      <p class="row">
        <a class="button" href="#upload">
          Go to backups and restoring
        </a>
      </p>
      <NextEventForm events={events} />
      <section class="card stack" id="events">
        <h2>Events</h2>
        <p class="muted">One runs at a time. Rigs, pogs, lamps, sign-in links and the card pool serve them all.</p>
        {events.map((event) => (
          <EventLine event={event}>
            {event.running ? (
              <span class="badge good">Running</span>
            ) : (
              <Tap to={`/api/events/${event.id}/open`} confirm={`Switch every screen to ${event.name}?`}>
                Switch to this
              </Tap>
            )}
          </EventLine>
        ))}
      </section>
      <SecondFolderCard path={secondFolder} />
      <UploadForm />
      <section class="card stack" id="backups">
        <h2>Backups</h2>
        <p class="muted">
          One is made with each round and soon after each result, on this machine's disk ({sizeOf(freeBytes)} free).
          Keep backups to yourself: they hold every sign-in link, and tell which tag is which Mystery.
        </p>
        <div class="row">
          <a class="button primary" href="/api/backup" download>
            Download a backup
          </a>
          <Tap to="/api/backups">Back up here now</Tap>
        </div>
        <BackupList backups={backups} />
        {setAside.length > 0 && (
          <p class="muted wrap line">
            Damaged or replaced files are kept in the data folder, under set-aside: {setAside.join(", ")}.
          </p>
        )}
      </section>
    </>
  );
}

export function BackupList({ backups }: { backups: readonly BackupRow[] }): JSX.Element {
  return (
    <>
      {backups.map(({ name, bytes, made }) => (
        <div class="spread line" id={`backup-${Number.parseInt(name, 10)}`}>
          <div>
            <b>{titleOf(name)}</b>
            <p class="muted">
              No. {Number.parseInt(name, 10)}, {dateOf(made)}, {sizeOf(bytes)}
            </p>
          </div>
          <div class="row">
            <a class="button" href={`/backups/${name}`}>
              Restore…
            </a>
            <a class="button" href={`/api/backups/${name}/file`} download>
              Download
            </a>
            <Tap to={`/api/backups/${name}/remove`} class="danger" confirm={`Remove ${name} for good?`}>
              Remove
            </Tap>
          </div>
        </div>
      ))}
    </>
  );
}

export function UploadForm(): JSX.Element {
  return (
    <section class="card stack" id="upload">
      <h2>Restore from a file</h2>
      <Form to="/api/backups/upload" class="row" upload>
        <label>
          Backup file <input type="file" name="file" required />
        </label>
        <button type="submit">Check it</button>
      </Form>
      <p class="muted">You see what it holds before anything changes.</p>
    </section>
  );
}

export function Sticks({ paths }: { paths: readonly string[] }): JSX.Element {
  if (paths.length === 0)
    return <p class="muted">None was found. Plug one in and open this again, or type its folder.</p>;
  return (
    <div class="row">
      {paths.map((path) => (
        <Tap to="/api/second-folder" send={{ path }}>
          Copy backups to {path}
        </Tap>
      ))}
    </div>
  );
}

function SecondFolderCard({ path }: { path: string | null }): JSX.Element {
  return (
    <section class="card stack" id="second-folder">
      <h2>Second folder</h2>
      {path === null ? (
        <p class="muted">A USB stick can get every backup too. Plug it into this machine.</p>
      ) : (
        <div class="spread">
          <p class="wrap">
            Every backup is copied to <b>{path}</b>
          </p>
          <Tap to="/api/second-folder" send={{ path: null }} confirm="Stop copying backups there? Its copies stay.">
            Stop copying
          </Tap>
        </div>
      )}
      <Drawer from="/api/second-folder/sticks">Find USB sticks</Drawer>
      <Form id="choose-folder" to="/api/second-folder" class="row" clears>
        <label>
          {path === null ? "Folder" : "Another folder"}{" "}
          <input name="path" required autocapitalize="none" spellcheck={false} />
        </label>
        <button type="submit">Copy backups there</button>
      </Form>
    </section>
  );
}
