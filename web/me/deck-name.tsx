import type { JSX } from "hono/jsx/jsx-runtime";
import { type DeckTitle, MAX_DECK_TITLE } from "../../src/rules/decks/desk.ts";
import { NAMED_BY_JUDGE } from "../../src/rules/phones/gallery.ts";
import { Form } from "../parts/controls.tsx";
import { MY_CALL } from "./welcome.tsx";

const SAVED = "The deck's name is saved.";

function NameField({ text, children }: { text: string; children: string }): JSX.Element {
  return (
    <>
      <div class="row">
        <label>
          Deck's name <input id="deck-title" name="title" value={text} maxlength={MAX_DECK_TITLE} autocomplete="off" />
        </label>
        <button type="submit">Save</button>
      </div>
      <p class="muted">{children}</p>
    </>
  );
}

export function MyDeckName({ title }: { title: string | null }): JSX.Element {
  if (title === null) return <p class="muted">{NAMED_BY_JUDGE}</p>;
  return (
    <Form id="deck-name" to={MY_CALL} send={{ type: "name-my-deck" }} class="stack" saved={SAVED}>
      <NameField text={title}>
        Optional. Once the spice vote opens or the event ends, it shows in the report and in pictures that anyone may
        post.
      </NameField>
    </Form>
  );
}

export function DeskDeckName({ player, title }: { player: string; title: DeckTitle | null }): JSX.Element {
  return (
    <Form id="deck-name" send={{ type: "name-deck", player }} edits={title} class="card stack" saved={SAVED}>
      <NameField text={title?.text ?? ""}>
        Ask the player first: it shows in the report, which may be posted online.
      </NameField>
    </Form>
  );
}
