import type { JSX } from "hono/jsx/jsx-runtime";
import { POG_DRAWINGS } from "../../src/rules/game/pictures.ts";
import type { ChampionView } from "../../src/views/podium.ts";
import { PogFace } from "./pog-face.tsx";
import { NIGHT, SAUCER, type Shape } from "./saucer.ts";

/** As many as champion.css has places for. */
const CONFETTI = POG_DRAWINGS.slice(0, 8);

function paths(shapes: readonly Shape[]): JSX.Element[] {
  return shapes.map(({ path, fill }) => <path d={path} fill={fill} />);
}

/** The winner's case file, for the wall and the report. On the wall, paging.browser.ts sizes the names. */
export function Champion({ view }: { view: ChampionView }): JSX.Element {
  const { title, winners, figures, notes } = view;
  return (
    <div class="champion" id="champion">
      <p class="prize">{title}</p>
      <div class="folder">
        <svg class="poster" viewBox="0 0 120 160" aria-hidden="true">
          {paths(NIGHT)}
          <g transform="translate(60 34)">{paths(SAUCER)}</g>
          <text x="60" y="122" text-anchor="middle">
            1
          </text>
        </svg>
        <section id="champions" class="board">
          <h2>
            {winners.length > 1 ? `${winners.length} special agents` : "Special agent"}
            <span class="page" hx-morph-skip-children />
          </h2>
          <ul>
            {winners.map(({ name, deck }) => (
              <li>
                <span class="name">{name}</span> {deck && <span class="played">Deck: {deck}</span>}
              </li>
            ))}
          </ul>
        </section>
        <dl>
          {figures.map(({ value, label }) => (
            <div>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <p class="notes">{notes.join(" ")}</p>
        <p class="closed">Case closed</p>
      </div>
      <div class="confetti">
        {CONFETTI.map((id) => (
          <PogFace id={id} name="" />
        ))}
      </div>
    </div>
  );
}
