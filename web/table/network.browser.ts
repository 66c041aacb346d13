// The queue's two ends in a browser: its shelf, and its way to the service.
import type { SentTap, TapAnswers } from "../../src/common/queued-taps.ts";
import type { KeptTap, Shelf } from "./client/queue.ts";

const KEY = "truthtable-tap ";
const FIRST_TIMEOUT_MS = 3000;
/** These may pass, so the taps wait. Any other failure below 500 is final. */
const PASSING = [401, 408, 429];
let failures = 0;

export const browserShelf: Shelf = {
  all: () =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith(KEY))
      .flatMap((key): KeptTap[] => JSON.parse(localStorage.getItem(key) ?? "[]")),
  put: (tap) => localStorage.setItem(KEY + tap.id, JSON.stringify(tap)),
  remove: (id) => localStorage.removeItem(KEY + id),
};

export async function postTaps(taps: readonly SentTap[]): Promise<TapAnswers> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), FIRST_TIMEOUT_MS * Math.min(++failures, 3));
  try {
    const response = await fetch("/api/taps", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ taps }),
      // Taps made just before leaving the page still arrive.
      keepalive: true,
      signal: stop.signal,
    });
    // A proxy's error page is no JSON, and says nothing of what became of the taps.
    const reply = await response.json();
    failures = 0;
    if (response.ok) return reply;
    if (response.status >= 500 || PASSING.includes(response.status)) {
      return { refusals: [], entries: 0, heldUp: reply.reason };
    }
    return { refusals: taps.map(() => reply.reason), entries: 0 };
  } finally {
    clearTimeout(timer);
  }
}
