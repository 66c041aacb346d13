import type { JSX } from "hono/jsx/jsx-runtime";
import type { ClaimView } from "../../src/views/claims.ts";
import { Drawer, Tap } from "../parts/controls.tsx";
import { Qr } from "../parts/qr.tsx";

const BADGES = {
  claimed: ["badge good", "On a phone"],
  moving: ["badge warn", "Reserved"],
  free: ["badge", "No phone"],
} as const;

export function RegistrationSwitch({ open }: { open: boolean }): JSX.Element {
  return (
    <section id="registration" class="card spread">
      <p>
        {open
          ? "Players can register from the invitation or by scanning the wall, until you pair the next round."
          : "Players can claim a listed name from their phones, but cannot add one."}
      </p>
      <Tap send={{ type: "registration", open: !open }} class={open ? undefined : "primary"}>
        {open ? "Close registration" : "Open registration"}
      </Tap>
    </section>
  );
}

export function MoveCode({ name, url }: { name: string; url: string }): JSX.Element {
  return (
    <>
      <Qr text={url} label={`The code for the new phone of ${name}`} />
      <p>Scan with the Camera app.</p>
      <p class="muted mono wrap">{url}</p>
    </>
  );
}

function Row({ id, name, status, version }: ClaimView): JSX.Element {
  return (
    <li id={`claim-${id}`} class="card stack" data-find={name}>
      <p class="spread">
        <b class="wrap">{name}</b> <span class={BADGES[status][0]}>{BADGES[status][1]}</span>
      </p>
      {status === "moving" && (
        <Drawer from={`/phones/${id}/code?version=${version}`}>Show the code for the new phone</Drawer>
      )}
      <div class="row">
        {status !== "moving" && (
          <Tap
            to={`/api/claims/${id}/move`}
            send={{ version }}
            label={`${status === "free" ? "Reserve" : "Move to a new phone"}: ${name}`}
            confirm={status === "claimed" ? `Move ${name} to a new phone? The old one stops at once.` : undefined}
          >
            {status === "free" ? "Reserve" : "Move to a new phone"}
          </Tap>
        )}
        {status !== "free" && (
          <Tap
            send={{ type: "reset-claim", player: id, version }}
            label={`Reset: ${name}`}
            confirm={`Reset ${name}? Any phone can then claim the name, and the deck and vote from this phone are removed.`}
          >
            Reset
          </Tap>
        )}
      </div>
    </li>
  );
}

export function Claims({ claims }: { claims: readonly ClaimView[] }): JSX.Element {
  return (
    <>
      <h2>
        {claims.filter(({ status }) => status === "claimed").length} of {claims.length} on a phone
      </h2>
      <p class="muted">A reserved name goes only to the phone that scans its code.</p>
      <ul id="claims" class="grid plain-list">
        {claims.map((claim) => (
          <Row {...claim} />
        ))}
      </ul>
    </>
  );
}
