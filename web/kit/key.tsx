import { raw } from "hono/html";
import type { JSX } from "hono/jsx/jsx-runtime";
import { setSize } from "../../src/rules/game/catalogue.ts";
import { toHtml } from "../parts/html.tsx";
import { PogFace } from "../parts/pog-face.tsx";
import { type KitOrder, times } from "./order.ts";

/** A key is as long as the list of Mysteries, so the browser decides how many go on a page. */
export function KeySheets({ catalogue, lesson, players }: KitOrder): JSX.Element {
  const key = (
    <article class="key">
      <h2>Once a turn, Believe</h2>
      <p>Whenever you could cast an Instant, choose one.</p>
      <div class="entries">
        <p>
          <b class="mana">1</b>
          <span>
            <b>Add 3.</b> Put the top 3 pogs of your Field on your Dossier, face down.
          </span>
        </p>
        <p>
          <b class="mana">3</b>
          <span>
            <b>Probe.</b> Slam your Dossier on your playmat. Each pog that lands face up has its effect, and is a Secret
            if you win. Shuffle the rest.
          </span>
        </p>
      </div>
      <h2>The {setSize(catalogue)} Mysteries in your set</h2>
      <div class="entries">
        {lesson.mysteries.map((mystery) => (
          <p>
            <PogFace {...mystery} />
            <span>
              <b>
                <bdi>{mystery.name}</bdi>
              </b>{" "}
              ×{mystery.count}
              <br />
              <bdi>{mystery.effect}</bdi>
            </span>
          </p>
        ))}
      </div>
    </article>
  );
  return <section class="kit-page keys">{times(players, [raw(toHtml(key))])}</section>;
}
