import type { JSX } from "hono/jsx/jsx-runtime";
import type { Actor } from "../../src/common/actor.ts";
import { exposedLink } from "../../src/views/network.ts";
import { Form, Tap } from "../parts/controls.tsx";

interface LinkView extends Actor {
  readonly id: number;
  readonly url: string;
  readonly exposed: boolean;
  readonly onWall: boolean;
}

export function InvitationLink({ link }: { link: LinkView | undefined }): JSX.Element {
  return (
    <section id="invitation" class="card stack">
      <h2>Invite the players</h2>
      <p class="muted">
        The invitation shows the date, the place and the rules. From it, players sign up and hand in their decks.
      </p>
      {link ? (
        <p class="wrap">
          Send them this link: <a href={link.url}>{link.url}</a>
        </p>
      ) : (
        <div>
          <Tap to="/api/links" send={{ role: "public" }} class="primary">
            Make the invitation
          </Tap>
        </div>
      )}
    </section>
  );
}

export function NewLinkForms(): JSX.Element {
  return (
    <section id="new-links" class="card stack">
      <p class="muted">
        Whoever opens a link has its role. Give each judge their own, so that rulings carry their name.
      </p>
      <Form to="/api/links" class="row" clears>
        <label>
          Name <input name="name" required maxlength={40} />
        </label>
        <label>
          Role
          <select name="role">
            <option value="judge">Judge</option>
            <option value="organiser">Organiser</option>
          </select>
        </label>
        <button type="submit" class="primary">
          Make a link
        </button>
      </Form>
      <Form to="/api/links" send={{ role: "table" }} class="row" clears>
        <label>
          Table <input name="table:number" type="number" min={1} required />
        </label>
        <button type="submit">Make a table's link</button>
      </Form>
      <div class="row">
        <p class="muted grow">
          Opening these links does not sign you out here. A table's link may show you only that table, so come back to
          this page afterwards. To hand this device over, sign out.
        </p>
        <Tap to="/api/sign-out" confirm="Sign this device out? You will need an organiser's link to sign in again.">
          Sign out
        </Tap>
      </div>
    </section>
  );
}

const ON_A_DISPLAY = "On a display that is not signed in, open this code's link and then /wall.";

function askToRevoke(link: LinkView): string {
  if (link.role !== "public") return `Sign out everyone who uses the link for ${link.name}?`;
  const screens = link.onWall ? " A display or a filming phone that came in by it must be let in again." : "";
  return `${link.name} will stop working. Players who have signed up keep their pages.${screens} Revoke it?`;
}

export function LinkList({ links }: { links: readonly LinkView[] }): JSX.Element {
  return (
    <div class="grid">
      {links.map((link) => (
        <section class="card stack" id={`link-${link.id}`}>
          <h2>
            {link.name} <span class="badge">{link.role}</span>
          </h2>
          {link.onWall && <p class="muted">{ON_A_DISPLAY}</p>}
          {link.exposed && <p class="notice wrap">{exposedLink(link)}</p>}
          <details>
            <summary>Show the code</summary>
            {/* Fetched when it is shown, because a big hall has hundreds. The query changes with the address. */}
            <img
              class="qr"
              loading="lazy"
              src={`/links/${link.id}/code.svg?at=${encodeURIComponent(new URL(link.url).origin)}`}
              alt={`Sign-in code for ${link.name}`}
            />
            <p>Scan with the Camera app.</p>
            <p class="mono wrap">{link.url}</p>
          </details>
          <Tap to={`/api/links/${link.id}/revoke`} class="danger" confirm={askToRevoke(link)}>
            Revoke
          </Tap>
        </section>
      ))}
    </div>
  );
}
