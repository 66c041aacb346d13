import type { JSX } from "hono/jsx/jsx-runtime";
import type { Wifi } from "../../src/common/wifi.ts";
import { type AddressChoice, unreachable } from "../../src/views/network.ts";
import { Form, Tap } from "../parts/controls.tsx";
import { WifiCode } from "../parts/wifi-code.tsx";

export function WifiForm({ entered }: { entered: Wifi | null }): JSX.Element {
  return (
    <Form id="wifi" to="/api/wifi" edits={entered} class="card stack">
      <h2>The router's Wi-Fi</h2>
      <p class="muted">
        Copy its name and password exactly. The wall and the table cards then show a code that joins it. This does not
        change the router.
      </p>
      <div class="row">
        <label>
          Name <input name="name" value={entered?.name} required autocapitalize="off" autocorrect="off" />
        </label>
        <label>
          Password <input name="password" value={entered?.password} autocapitalize="off" autocorrect="off" />
        </label>
        <button type="submit" class="primary">
          Save
        </button>
      </div>
    </Form>
  );
}

function AddressPicker({ choices }: Pick<Props, "choices">): JSX.Element {
  return (
    <div id="address-picker" class="stack">
      <p class="muted">If phones cannot open that, pick the connection that this machine shares with them.</p>
      <div class="row">
        <Tap to="/api/address" send={{ address: null }} pressed={!choices.some(({ picked }) => picked)}>
          Automatic
        </Tap>
        {choices.map(({ name, address, picked }) => (
          <Tap to="/api/address" send={{ address }} pressed={picked}>
            {name}: {address}
          </Tap>
        ))}
      </div>
    </div>
  );
}

export function AddressChanged(props: { from?: string; to: string; isPublic?: boolean }): JSX.Element | null {
  if (!props.from) return null;
  return (
    <div id="address-changed" class="notice stack">
      <p class="wrap">
        The address has changed from {props.from} to {props.to}.{" "}
        {props.isPublic ? (
          <a href="/links">Send the invitation and the judges' links again.</a>
        ) : (
          "Without --public anyone can look in, so stop the proxy or tunnel."
        )}
      </p>
      <p>
        Players keep their places and decks, but their phones no longer know them. Those who are expected choose their
        names again at the venue. For those who are here, move the name on Phones.
      </p>
      <div>
        <Tap to="/api/address/accept">Got it</Tap>
      </div>
    </div>
  );
}

interface Props {
  readonly wifi: Wifi | null;
  readonly entered: Wifi | null;
  readonly players: string;
  readonly staff: string;
  readonly choices: readonly AddressChoice[];
  /** Null when no link uses the service's HTTPS. */
  readonly fingerprint: string | null;
}

export function NetworkPage({ wifi, entered, players, staff, choices, fingerprint }: Props): JSX.Element {
  const warning = unreachable(players);
  return (
    <div class="grid">
      <section class="card stack">
        <h2>Wi-Fi code</h2>
        {wifi ? <WifiCode wifi={wifi} /> : <p class="muted">There is none yet.</p>}
        {entered && (
          <Tap to="/api/wifi/forget" edits={entered}>
            Forget this Wi-Fi
          </Tap>
        )}
      </section>
      <section class="card stack">
        <h2>Addresses</h2>
        {warning && <p class="notice wrap">{warning}</p>}
        <p class="wrap">
          Players: <span class="mono">{players}</span>
        </p>
        <p class="wrap">
          Judges and organisers: <span class="mono">{staff}</span>
        </p>
        {choices.length > 1 && <AddressPicker choices={choices} />}
        {fingerprint && (
          <p class="muted wrap">
            A judge's phone may warn once about the certificate. Its SHA-256 fingerprint is{" "}
            <span class="mono">{fingerprint}</span>
          </p>
        )}
      </section>
    </div>
  );
}
