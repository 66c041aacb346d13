import type { JSX } from "hono/jsx/jsx-runtime";
import { dateInWords } from "../../src/common/words.ts";
import type { AheadView, MyView } from "../../src/views/me.ts";
import { Tap } from "../parts/controls.tsx";
import { MY_CALL } from "./welcome.tsx";

export function sayBooking({ turn }: AheadView, dropped: boolean): string {
  if (dropped) return "You have said that you are not coming.";
  if (turn === null) return "You have a place.";
  return `The event is full. You are number ${turn} on the waiting list.`;
}

/** Stands in for the round, until the player is here. */
export function NotHereYet({ me: { dropped, phase }, ahead }: { me: MyView; ahead: AheadView }): JSX.Element {
  const { event, date, place, turn, objection } = ahead;
  if (phase === "over") return <p class="notice info">The event is over.</p>;
  return (
    <section id="ahead" class="card stack">
      <h2>{sayBooking(ahead, dropped)}</h2>
      <p class="wrap">{[event, date && dateInWords(date), place].filter(Boolean).join(" · ")}</p>
      {turn !== null && (
        <p>
          A place that comes free goes to the first in line, and this page says so. The organiser can also let you in.
        </p>
      )}
      {objection ? (
        !dropped && turn === null && <p class="notice info">{objection}</p>
      ) : (
        <>
          <p>Check in once you are at the venue. You are not paired until then.</p>
          <Tap id="arrive" class="primary" to={MY_CALL} send={{ type: "arrive" }}>
            I'm here
          </Tap>
        </>
      )}
      <a class="button" href="/invitation">
        Deck rules and how to play
      </a>
    </section>
  );
}
