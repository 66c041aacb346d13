import type { JSX } from "hono/jsx/jsx-runtime";
import { counted } from "../../src/common/words.ts";
import { MAX_PLAYER_NAME } from "../../src/rules/tournament/names.ts";
import type { AskView } from "../../src/views/claims.ts";
import type { NameView, SignUpView, WelcomeView } from "../../src/views/me.ts";
import { Form, Tap } from "../parts/controls.tsx";
import { Finder } from "../parts/finder.tsx";
import { Qr } from "../parts/qr.tsx";

export const MY_CALL = "/api/me";

function Name({ id, name, table, taken }: NameView): JSX.Element {
  return (
    <li id={`name-${id}`} class="card spread" data-find={name}>
      <span class="wrap">
        <b>{name}</b> {table !== null && <span class="badge good">Table {table}</span>}
      </span>
      {taken ? (
        <span class="muted">On a phone</span>
      ) : (
        <Tap
          to={MY_CALL}
          send={{ type: "claim", player: id }}
          label={`That's me: ${name}`}
          confirm={`Make this ${name}'s phone? Only the organiser can change that.`}
        >
          That's me
        </Tap>
      )}
    </li>
  );
}

function sayPlaces({ placesLeft, waitingList }: SignUpView): string | null {
  if (placesLeft === null) return null;
  if (placesLeft > 0) return `${counted(placesLeft, "place")} left.`;
  return `The event is full. You would be number ${waitingList + 1} on the waiting list.`;
}

export function SignUp({ view, title, action }: { view: SignUpView; title: string; action: string }): JSX.Element {
  const places = sayPlaces(view);
  return (
    <Form id="sign-up" to={MY_CALL} send={{ type: "sign-up" }} class="card stack">
      <h2 class="wrap">{title}</h2>
      <p id="places" hidden={!places}>
        {places}
      </p>
      <label>
        Your name, as the wall will show it
        <input name="name" required maxlength={MAX_PLAYER_NAME} autocomplete="name" autocapitalize="words" />
      </label>
      <button type="submit" class="primary">
        {view.placesLeft === 0 ? "Join the waiting list" : action}
      </button>
    </Form>
  );
}

export function Welcome({ view, away }: { view: WelcomeView; away: boolean }): JSX.Element {
  return (
    <>
      {view.open ? (
        <SignUp view={view} title={`Register for ${view.event}`} action="Register" />
      ) : (
        <p id="closed" class="notice info">
          Registration from phones is closed. If your name is not listed, ask the organiser.
        </p>
      )}
      <section id="listed" class="stack" hidden={view.names.length === 0}>
        <h2>{view.open ? "Already listed?" : "Who are you?"}</h2>
        <p class="muted">Choose your name, and this page follows you all evening. It needs no account.</p>
        {away && (
          <p class="muted">Is your name on another phone or browser? Scan the wall on the night, and choose it then.</p>
        )}
        <Finder label="Find your name" remember="my-name" />
        <ul class="grid names">
          {view.names.map((name) => (
            <Name {...name} />
          ))}
        </ul>
      </section>
    </>
  );
}

export function NameGone(): JSX.Element {
  return (
    <div id="gone" class="card stack">
      <p>This phone holds no name now: it was reset, moved to another phone, or refused.</p>
      <a class="button primary" href="/me">
        Choose your name
      </a>
    </div>
  );
}

export function WaitingForJudge({ name, code }: AskView): JSX.Element {
  return (
    <div id="asking" class="card stack">
      <h2 class="wrap">Show this to a judge</h2>
      <p class="where">
        <span class="stamp">{code}</span>
      </p>
      <p class="wrap">A judge or the organiser checks that you are {name}. You can play on paper meanwhile.</p>
      <Tap to={MY_CALL} send={{ type: "stop-asking" }}>
        That is not my name
      </Tap>
    </div>
  );
}

export function PassOn({ url }: { url: string }): JSX.Element {
  return (
    <div class="card stack">
      <h2>Open this page in the other browser</h2>
      <p>On this phone, tap the Safari button or copy the address. On another, scan with the Camera app.</p>
      <Qr text={url} label="The code that passes your name on" />
      <p class="muted mono wrap">{url}</p>
      <p>Whoever opens it first takes your name, and this browser stops.</p>
      <Tap to={MY_CALL} send={{ type: "keep-name" }}>
        Keep my name here
      </Tap>
    </div>
  );
}

export function TakeOver({ name, ticket }: { name: string; ticket: string }): JSX.Element {
  return (
    <div class="card stack">
      <h2 class="wrap">Are you {name}?</h2>
      <p>Your page, your deck and your vote move to this phone.</p>
      <Tap to={MY_CALL} send={{ type: "take-over", ticket }} class="primary">
        Yes, use this phone
      </Tap>
    </div>
  );
}
