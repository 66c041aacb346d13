import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { SEATS } from "../../src/common/seat.ts";
import type { Catalogue } from "../../src/rules/game/catalogue.ts";
import { RULING_WORDS } from "../../src/rules/table/throws.ts";
import type { GameView, MatchView, RulingPreview } from "../../src/views/match.ts";
import type { ThrowView } from "../../src/views/probe.ts";
import { Flags, JudgeCallCard, Players, Status } from "../dashboard/page.tsx";
import { Form, Tap } from "../parts/controls.tsx";
import { VerdictBadge } from "../parts/verdict.tsx";
import { facesFor, type WithFaces } from "../parts/with-faces.tsx";

/** What only a match that still has its table can offer. */
interface AtTable {
  readonly extraMinutes: number;
}

/** `picture` is the evidence for the throw in question, or else for the latest. */
export function MatchPage({
  view,
  catalogue,
  picture,
  atTable,
}: {
  view: MatchView;
  atTable: AtTable | null;
  catalogue: Catalogue;
  picture: Child;
}): JSX.Element {
  const { tile, ruled } = view;
  const withFaces = facesFor(catalogue, tile.players.a.name, tile.players.b.name);
  const question = ruled ?? view.question;
  const urgent = Boolean(ruled || tile.held || view.call);
  const [latest] = view.history;
  return (
    <div class="columns" data-latest={latest && `${latest.by}: ${latest.text}`}>
      <div class="stack">
        {/* A ruling closes the call, so the call comes second, and the ruling's buttons stay where they are. */}
        {question && urgent && <Question view={view} question={question} picture={picture} />}
        {view.call && <JudgeCallCard call={view.call} />}
        <section class="card stack tile">
          <div class="spread">
            <h2>The match</h2>
            <Status tile={tile} />
          </div>
          <Players tile={tile} />
          <Flags tile={tile} />
          {tile.rig?.problems.map((problem) => (
            <p class="notice">{problem}</p>
          ))}
          {tile.camera?.problem && <p class="notice">{tile.camera.problem}</p>}
          <Actions view={view} atTable={atTable} />
        </section>
        {question && !urgent && <Question view={view} question={question} picture={picture} />}
        <Throws view={view} picture={question ? null : picture} />
      </div>
      <div class="stack">
        {view.games.map((game) => (
          <Game tile={tile} game={game} withFaces={withFaces} />
        ))}
        <History view={view} withFaces={withFaces} />
      </div>
    </div>
  );
}

function rulingLabel({ ruling, shown }: RulingPreview): string {
  if (ruling === "intentional") return shown ? "On purpose, pogs seen" : "On purpose, none seen";
  return ruling === "legal" ? "Legal" : "Illegal (accident)";
}

function Question(props: {
  view: MatchView;
  question: NonNullable<MatchView["question"]>;
  picture: Child;
}): JSX.Element {
  const { view, question } = props;
  return (
    <section class="card stack" id={view.ruled ? "ruled" : "ruling"}>
      <h2>Rule on {question.thrower}'s throw</h2>
      {question.throw ? (
        <ThrowLine one={question.throw} />
      ) : (
        <p class="muted">No throw has been recorded for this Probe.</p>
      )}
      {question.throw && props.picture}
      <div class="stack rulings">
        {question.rulings.map((preview) => (
          <div class="ruling">
            <Tap
              disabled={view.ruled !== null}
              class={preview.shown ? "danger" : undefined}
              confirm={preview.shown ? `${question.thrower} loses this game. Go on?` : undefined}
              send={{
                type: "rule",
                match: view.tile.match,
                version: view.version,
                ruling: preview.ruling,
                shown: preview.shown,
              }}
            >
              {rulingLabel(preview)}
            </Tap>
            <p>{preview.consequence}</p>
          </div>
        ))}
        {view.ruled && (
          <p class="notice info ruled" role="status">
            <b>{view.ruled.by} has settled this.</b> {view.ruled.text}
          </p>
        )}
      </div>
    </section>
  );
}

export function ThrowLine({ one }: { one: ThrowView }): JSX.Element {
  return (
    <p>
      <VerdictBadge verdict={one.verdict} /> Stack of {one.stack}. {one.reason} {one.challenged && "Challenged. "}
      {one.ruled && (
        <b>
          {one.ruled.judge ? `${one.ruled.judge} ruled it` : "Accepted as"} {RULING_WORDS[one.ruled.ruling]}.
        </b>
      )}
    </p>
  );
}

function Actions({ view, atTable }: { view: MatchView; atTable: AtTable | null }): JSX.Element {
  const { match, table, players, winner, clock } = view.tile;
  return (
    <>
      {view.unbanked && (
        <Form class="notice spread" means={view.unbanked} send={{ type: "bank", match, version: view.version }}>
          <p>{view.unbanked} It is not confirmed yet.</p>
          {view.overLimit && (
            <label>
              That is more Secrets than a set has pogs. Why is it right?{" "}
              <input name="reason" required maxlength={300} />
            </label>
          )}
          <button type="submit" class="primary">
            Confirm it
          </button>
        </Form>
      )}
      {view.waiting
        .filter(({ kind }) => kind !== "bank")
        .map(({ kind, says, agree, for: [by = "a"] }) => (
          <div class="notice spread" id={`waiting-${kind}`}>
            <p>{says} The other player has not agreed.</p>
            <Tap send={{ ...agree, by }}>Allow it</Tap>
          </div>
        ))}
      <div class="row">
        {atTable && (
          <a class="button" href={`/table/${table}`}>
            Table screen
          </a>
        )}
        <a class="button" href={`/results/${match}`}>
          {winner ? "Change the result" : "Enter the result"}
        </a>
        <Tap disabled={!view.undo} send={{ type: "undo", match, game: view.game, of: view.undo?.of }}>
          Undo the last step
        </Tap>
        {atTable &&
          clock &&
          !winner &&
          [1, 3].map((minutes) => (
            <Tap send={{ type: "extend-clock", match, minutes, from: atTable.extraMinutes }}>+{minutes} min</Tap>
          ))}
      </div>
      {!winner && !view.unbanked && (
        <details id={`loss-${view.tile.game}`}>
          <summary>Give a game loss</summary>
          <p class="muted">
            For a Mystery shown on purpose, or any other penalty. The opponent wins a Secret for each Mystery that they
            have Exposed.
          </p>
          <Form class="row" send={{ type: "game-loss", match, game: view.game }}>
            {SEATS.map((seat) => (
              <label>
                <input type="radio" name="player" value={seat} required /> {players[seat].name} loses
              </label>
            ))}
            <label>
              Reason <input name="reason" required maxlength={300} />
            </label>
            <button type="submit" class="danger">
              Give the game loss
            </button>
          </Form>
        </details>
      )}
    </>
  );
}

function Throws({ view, picture }: { view: MatchView; picture: Child }): JSX.Element | null {
  if (view.throws.length === 0) return null;
  return (
    <section class="card stack">
      <h2>Throws, newest first</h2>
      {picture}
      {view.throws.map((one) => (
        <div class="entry">
          <ThrowLine one={one} />
          {one.traced && (
            <a class="button" href={`/matches/${view.tile.match}/throws/${one.id}`}>
              {one.filmed ? "Replay" : "Picture"}
            </a>
          )}
        </div>
      ))}
    </section>
  );
}

function Game({
  tile: { match, players },
  game,
  withFaces,
}: {
  tile: MatchView["tile"];
  game: GameView;
  withFaces: WithFaces;
}): JSX.Element {
  return (
    <details class="card game" id={`game-${game.number}`}>
      <summary>
        Game {game.number}: {game.result} <span class="muted">Correct a step</span>
      </summary>
      {game.steps.map((sentence, index) => (
        <div class="entry">
          <p>{withFaces(sentence)}</p>
          <a class="button" href={`/matches/${match}/games/${game.number}/lines/${index + 1}`}>
            Correct
          </a>
        </div>
      ))}
      {SEATS.filter((seat) => game.life[seat].length > 0).map((seat) => (
        <p class="muted">
          {players[seat].name}'s life: {game.life[seat].join(", ")}
        </p>
      ))}
      <a class="button" href={`/api/matches/${match}/games/${game.number}`}>
        Download the record
      </a>
    </details>
  );
}

function History({ view, withFaces }: { view: MatchView; withFaces: WithFaces }): JSX.Element {
  return (
    <section class="card stack">
      <h2>History, newest first</h2>
      {view.history.length === 0 && <p class="muted">Nothing has been recorded at this table.</p>}
      <ol class="history">
        {view.history.map(({ sinceMs, by, text }) => (
          <li>
            <span class="muted mono">
              {Math.floor(sinceMs / 60_000)} min · {by}
            </span>
            {withFaces(text)}
          </li>
        ))}
      </ol>
    </section>
  );
}
