import type { JSX } from "hono/jsx/jsx-runtime";
import type { Wifi } from "../../src/common/wifi.ts";
import { type PrintedCards, unreachable } from "../../src/views/network.ts";
import { Qr } from "../parts/qr.tsx";
import { WifiCode } from "../parts/wifi-code.tsx";

interface Props {
  readonly event: string;
  readonly wifi: Wifi | null;
  readonly lineMm: number;
  readonly table: number;
  readonly url: string;
}

const STRIP_MM = 26;
const EDGE_MM = 50;
const GAUGES_A_PAGE = 8;

/** Drawn in millimetres: the strip is as long as the line is high. */
function Gauge({ lineMm }: { lineMm: number }): JSX.Element {
  const marks = Array.from({ length: Math.floor(lineMm / 5) }, (_, at) => 5 * (at + 1)).filter((mm) => mm < lineMm);
  const length = lineMm % 10 === 0 ? `${lineMm / 10} cm` : `${lineMm} mm`;
  return (
    <svg
      class="gauge"
      width={`${lineMm}mm`}
      height={`${STRIP_MM}mm`}
      viewBox={`0 0 ${lineMm} ${STRIP_MM}`}
      role="img"
      aria-label={`A gauge ${length} long`}
    >
      <rect width={lineMm} height={STRIP_MM} />
      <path d={marks.map((mm) => `M${mm} 0v${mm === EDGE_MM ? 5 : mm % 10 ? 2 : 3.5}`).join("")} />
      {marks
        .filter((mm) => mm % 10 === 0)
        .map((mm) => (
          <text x={mm} y="8">
            {mm / 10}
          </text>
        ))}
      <text class="large" x={lineMm / 2} y="16">
        {length} from end to end
      </text>
      <text x={lineMm / 2} y="22">
        Cut out and hold upright, level with the top of the stack. Let go above the other end.
      </text>
    </svg>
  );
}

/** For tables that have no card. It holds no address, so it can be printed anywhere. */
export function GaugeSheet({ lineMm }: { lineMm: number }): JSX.Element {
  return (
    <div class="gauges">
      <p>Print at 100%, not "fit to page", and hold a ruler to one gauge. Each table needs one.</p>
      {Array.from({ length: GAUGES_A_PAGE }, () => (
        <Gauge lineMm={lineMm} />
      ))}
    </div>
  );
}

export function PrintAdvice({ cards }: { cards: PrintedCards }): JSX.Element {
  const { address } = cards;
  return (
    <p class="notice screen-only" id="cards" data-carried={JSON.stringify(cards)}>
      Print at 100%, not "fit to page", and hold a ruler to one gauge.{" "}
      {unreachable(address) ?? `The codes point to ${address}: print them again if that address changes.`}
    </p>
  );
}

export function TableCard({ event, wifi, lineMm, table, url }: Props): JSX.Element {
  return (
    <section class="table-card">
      <div>
        <p class="wrap">{event}</p>
        <h2>Table {table}</h2>
        <p>
          <b>Scan with the Camera app to keep score,</b> on the event's Wi-Fi. Or just fill in the slip.
        </p>
        <p>
          <b>Believe</b> once a turn: pay 1 to Add 3, or pay 3 to Probe.
        </p>
        <p>
          <b>Throw</b> straight down, with the stack {EDGE_MM / 10} cm or more from the mat's edges.
        </p>
        <p>
          <b>Keep two exile piles,</b> Resolved and Burned. The winner gets a Secret for each Resolved pog, and for any
          still face up.
        </p>
      </div>
      <div class="codes">
        {wifi && <WifiCode wifi={wifi} />}
        <Qr text={url} label={`Sign-in code for table ${table}`} />
      </div>
      <Gauge lineMm={lineMm} />
    </section>
  );
}
