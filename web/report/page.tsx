import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { counted } from "../../src/common/words.ts";
import { TIEBREAKS } from "../../src/rules/tournament/standings.ts";
import type { EveningFigures } from "../../src/views/evening-figures.ts";
import type { EventReportView, ReportedPlayer } from "../../src/views/event-report.ts";
import type { SharedPhoto } from "../../src/views/gallery.ts";
import { figureText } from "../../src/views/standings.ts";
import { Champion } from "../parts/champion.tsx";
import { PogFace } from "../parts/pog-face.tsx";
import { StandingHeadings, TIEBREAK_ORDER } from "../standings/page.tsx";
import { RaceChart } from "./race-chart.tsx";

/** The file is opened far from the service, so it carries its own rule that nothing is loaded or run. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

function Section({ title, children }: { title: string; children: Child }): JSX.Element {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function place(one: ReportedPlayer): JSX.Element {
  return (
    <tr>
      <td class="number">{one.shared ? `=${one.rank}` : one.rank}</td>
      <td>
        <a href={`#${one.id}`}>{one.player}</a>
        {one.deck && <small>{one.deck}</small>}
      </td>
      {TIEBREAKS.map((key) => (
        <td class={`number ${key}`}>{figureText(key, one[key])}</td>
      ))}
    </tr>
  );
}

function Figures({ figures }: { figures: EveningFigures }): JSX.Element {
  const { games, bestSlam, mysteries } = figures;
  if (games === 0) return <p class="muted">No game was recorded at its table, so no slams were counted.</p>;
  const totals = [
    ["Slams", figures.slams],
    ["Measured by a sensor", figures.measured],
    ["Illegal slams", figures.illegal],
    ["Mysteries flipped", figures.flipped],
    ["Espionage used", figures.espionage],
  ] as const;
  const most = Math.max(...mysteries.map(({ count }) => count));
  return (
    <>
      <p class="muted">From {counted(games, "game")} recorded at the tables. Paper slips count no slams.</p>
      <dl>
        {totals.map(([label, count]) => (
          <div class="card">
            <dt>{label}</dt>
            <dd>{count}</dd>
          </div>
        ))}
      </dl>
      {bestSlam && (
        <p>
          Best slam: {bestSlam.player} flipped {counted(bestSlam.flipped, "Mystery", "Mysteries")} at once.
        </p>
      )}
      <table class="mysteries">
        {mysteries.map(({ count, ...face }) => (
          <tr>
            <th scope="row">
              <PogFace {...face} /> {face.name}
            </th>
            <td class="number">{count}</td>
            <td>
              <div class="bar" style={`width: ${Math.round((100 * count) / most)}%`} />
            </td>
          </tr>
        ))}
      </table>
    </>
  );
}

function roundsOf(one: ReportedPlayer): JSX.Element {
  return (
    <article class="card" id={one.id}>
      <h3>
        {one.rank}. {one.player}
        {one.deck && <small>{one.deck}</small>}
      </h3>
      {one.rounds.map(({ round, summary, secrets }) => (
        <p>
          <span class="muted">Round {round}:</span> {summary}. <b>{counted(secrets, "Secret")}</b>
        </p>
      ))}
      {one.penalty < 0 && <p>Penalty: {figureText("secrets", one.penalty)} Secrets.</p>}
    </article>
  );
}

function deck({ name, source }: SharedPhoto, title: string | null | undefined): JSX.Element {
  return (
    <figure class="card deck">
      <img src={source} alt={`The deck of ${name}`} />
      <figcaption>
        {name} {title && <small>{title}</small>}
      </figcaption>
    </figure>
  );
}

interface Contents {
  readonly report: EventReportView;
  readonly figures: EveningFigures;
  readonly photos: readonly SharedPhoto[];
  /** The project's own style sheet, never a user's text. */
  readonly style: string;
}

/** Turns a long list into HTML without holding the service up. */
export type DrawEach = <T>(items: readonly T[], draw: (item: T) => Child) => Promise<Child>;

export async function reportPage({ report, figures, photos, style }: Contents, each: DrawEach): Promise<Child> {
  const { event, occasion, champion, players, rounds, prizes } = report;
  const places = await each(players, place);
  const race = rounds > 0 && (await each([players], (all) => <RaceChart players={all} rounds={rounds} />));
  const cards = await each(players, roundsOf);
  const decks = await each(photos, (photo) => deck(photo, players.find(({ player }) => player === photo.name)?.deck));
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <title>{occasion ? `${event} · ${occasion}` : event}</title>
        <style>{raw(style)}</style>
      </head>
      <body>
        <main>
          <header>
            <h1>{event}</h1>
            {occasion && <p class="occasion">{occasion}</p>}
            <p class="muted">
              {counted(players.length, "player")}, {counted(rounds, "round")}
            </p>
          </header>
          {champion && <Champion view={champion} />}
          {prizes.length > 0 && (
            <Section title="Prizes">
              <div class="cards">
                {prizes.map(({ title, names }) => (
                  <article class="card">
                    <h3>{title}</h3>
                    {names.map((name) => (
                      <p>{name}</p>
                    ))}
                  </article>
                ))}
              </div>
            </Section>
          )}
          <Section title={report.heading}>
            <table class="standings">
              <thead>
                <StandingHeadings />
              </thead>
              <tbody>{places}</tbody>
            </table>
            <p class="muted">{TIEBREAK_ORDER}</p>
          </Section>
          {rounds > 0 && (
            <>
              <Section title="The race for Secrets">{race}</Section>
              <Section title="Slams and Mysteries">
                <Figures figures={figures} />
              </Section>
              <Section title="Each player's rounds">
                <div class="cards">{cards}</div>
              </Section>
            </>
          )}
          {photos.length > 0 && <Section title="The decks">{decks}</Section>}
        </main>
      </body>
    </html>
  );
}
