import type { JSX } from "hono/jsx/jsx-runtime";
import { type Wifi, wifiCode } from "../../src/common/wifi.ts";
import { Qr } from "./qr.tsx";

/** A space at either end, or beside another. It counts, and would not be seen. */
const STRAY_SPACE = /((?<!\S)\s|\s(?!\S))/;

function Exactly({ label, text }: { label: string; text: string }): JSX.Element {
  const parts = text.split(STRAY_SPACE).map((part, at) => (at % 2 ? <span class="space">{part}</span> : part));
  return (
    <span class="exactly">
      <span class="muted">{label}:</span> <span class="mono">{parts}</span>
    </span>
  );
}

export function WifiCode({ wifi }: { wifi: Wifi }): JSX.Element {
  return (
    <figure class="wifi">
      <figcaption class="wrap">
        First join the Wi-Fi <Exactly label="Name" text={wifi.name} />{" "}
        {wifi.password && <Exactly label="Password" text={wifi.password} />}
      </figcaption>
      <Qr text={wifiCode(wifi)} label="The code that joins the Wi-Fi" />
    </figure>
  );
}
