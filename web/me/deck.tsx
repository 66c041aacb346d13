import type { JSX } from "hono/jsx/jsx-runtime";
import type { DeckEntry } from "../../src/rules/decks/deck.ts";
import type { Report } from "../../src/rules/decks/legality.ts";
import type { MyView } from "../../src/views/me.ts";
import { DeckReport, ListFields } from "../decks/page.tsx";
import { PhotoPicker, PhotoPreview } from "../gallery/photo.tsx";
import { Form, Tap } from "../parts/controls.tsx";
import { MyDeckName } from "./deck-name.tsx";
import { MY_CALL } from "./welcome.tsx";

/** What handing in would send. It goes when the list is changed, and the button under it goes with it. */
export function CheckedList({ report, entries }: { report: Report; entries: readonly DeckEntry[] }): JSX.Element {
  return (
    <hx-partial id="checked-list" hx-swap="innerHTML show:top">
      <p class="notice info" data-draft="Your list">
        This list is checked, but not handed in yet.
      </p>
      <DeckReport report={report} entries={entries} open />
    </hx-partial>
  );
}

export function MyDeck({ me: { id, deck, gallery } }: { me: MyView }): JSX.Element {
  const { list, photo, listObjection, photoObjection, final } = deck;
  const warning = final ? (
    <p class="notice">This is final. Once you hand it in, only a judge can change it.</p>
  ) : (
    <p class="muted">You can replace it until round 1 is published or the spice vote opens. Then it is final.</p>
  );
  return (
    <section id="deck" class="card stack" aria-label="My deck">
      <h2>My deck {(list || photo) && <span class="badge good">Handed in</span>}</h2>
      <p class="muted">
        {gallery === "hidden"
          ? "Hand in a photo, a list, or both. Only judges see them until the spice vote opens. Then everyone here does."
          : "The gallery is open, so everyone here sees what you hand in."}
      </p>
      {photo && (
        <div id="my-photo" class="stack">
          <PhotoPreview player={id} photo={photo.id} label="Your deck" />
          <Tap to={MY_CALL} send={{ type: "share-photo", shared: !photo.shared }} pressed={photo.shared}>
            {photo.shared ? "✓ Shared in the event's report" : "Share it in the event's report"}
          </Tap>
          <p class="muted">The report is a file that the organiser may post online.</p>
          {!photoObjection && (
            <Tap to={MY_CALL} send={{ type: "withdraw-photo" }} confirm="Take your photo back?">
              Take the photo back
            </Tap>
          )}
        </div>
      )}
      {photoObjection ? (
        <p class="muted">{photoObjection}</p>
      ) : (
        <PhotoPicker
          to="/api/me/photo"
          label={photo ? "Replace the photo" : "Hand in a photo"}
          action="Hand in this photo"
        >
          {warning}
        </PhotoPicker>
      )}
      {list?.report && (
        <div id="my-list" class="stack">
          <DeckReport report={list.report} entries={list.entries} />
        </div>
      )}
      {listObjection ? (
        <p class="muted">{listObjection}</p>
      ) : (
        <details id="hand-in-list">
          <summary>{list ? "Replace the list" : "Hand in a list"}</summary>
          <Form id="list-form" to="/api/me/list/check" class="stack" upload fills="checked-list">
            <ListFields />
            <div id="checked-list" class="stack" role="status" hx-morph-skip />
            <div class="stack with-draft">
              {warning}
              <Tap to="/api/me/list" class="primary" upload clears>
                Hand in this list
              </Tap>
            </div>
          </Form>
        </details>
      )}
      <MyDeckName title={deck.title} />
    </section>
  );
}
