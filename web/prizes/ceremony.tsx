import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { someOf } from "../../src/common/words.ts";
import type { CeremonyView } from "../../src/views/ceremony.ts";
import { Tap } from "../parts/controls.tsx";

/** Until the last result is in. */
export function KeepWinner({ held }: { held: boolean }): JSX.Element {
  return (
    <section id="keep-winner" class="card stack screen-only">
      <h2>Ceremony</h2>
      <p class="muted">
        At the last result, the wall {held ? "waits for you to step through the prizes" : "shows the winner at once"}.
      </p>
      <Tap id="hold-wall" send={{ type: "ceremony", show: held ? null : "opening" }} pressed={held}>
        {held && "✓ "}Keep the winner for the ceremony
      </Tap>
    </section>
  );
}

/** The children are the winners on the wall. They come last, so that the buttons stay under the thumb. */
export function CeremonyControls({ view, children }: { view: CeremonyView; children: Child }): JSX.Element {
  const { back, current, next } = view;
  return (
    <section id="ceremony" class="card stack screen-only">
      <h2>Ceremony</h2>
      <div class="ceremony-steps">
        <Tap id="step-back" send={{ type: "ceremony", show: back?.id ?? null }} disabled={!current}>
          Back
        </Tap>
        <Tap id="step-on" send={{ type: "ceremony", show: next?.id ?? null }} class="primary">
          {!current ? "Start on the wall" : next ? "Show the next" : "End the ceremony"}
        </Tap>
      </div>
      {next && current && (
        <p class="muted wrap">
          Next: {next.title}, for {someOf(next.names)}.
        </p>
      )}
      {current ? (
        <h3>On the wall: {current.title}</h3>
      ) : (
        <p class="muted">The wall shows one prize at each tap, and ends with first place. Pick the spice first.</p>
      )}
      {children}
    </section>
  );
}
