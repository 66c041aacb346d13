import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { counted } from "../../src/common/words.ts";
import { PRIZE_PLACES } from "../../src/rules/tournament/ceremony.ts";
import type { PrizeLine } from "../../src/rules/tournament/prizes.ts";
import type { PrizeList } from "../../src/rules/tournament/state.ts";
import { PRIZE_TITLES } from "../../src/views/ceremony.ts";
import type { PrizesView, SpiceView } from "../../src/views/prizes.ts";
import { figureText } from "../../src/views/standings.ts";
import { VoteControls } from "../gallery/page.tsx";
import { Tap } from "../parts/controls.tsx";
import { CeremonyControls, KeepWinner } from "./ceremony.tsx";

const WHEN_EMPTY: Readonly<Record<PrizeList, string>> = {
  finish: "Nobody has registered.",
  undefeated: "Nobody has won every round.",
  "full-investigation": "Nobody has won a game this way.",
  spice: "No deck is picked yet.",
};

function Line({ list, line, place }: { list: PrizeList; line: PrizeLine; place: string }): JSX.Element {
  const { id, name, given } = line;
  return (
    <li id={`${place}-${id}`}>
      <span class="wrap">
        <b>{list === "finish" ? `${line.place}. ${name}` : name}</b>{" "}
        {line.collusion && <span class="badge bad">Collusion</span>}
        {line.lapsed && <span class="badge warn">No longer qualifies</span>}
        {list === "finish" && <small>Secrets: {figureText("secrets", line.secrets)}</small>}
      </span>
      <Tap
        send={{ type: "give-prize", list, player: id, given: !given }}
        pressed={given}
        label={`${given ? "Given" : "Give"} to ${name}`}
      >
        {given ? "✓ Given" : "Give"}
      </Tap>
    </li>
  );
}

/** `place` keeps the ids apart when a list is on the page twice. */
function Lines(props: { list: PrizeList; lines: readonly PrizeLine[]; place?: string }): JSX.Element {
  const { list, lines, place = list } = props;
  return (
    <ul class="prizes">
      {lines.map((line) => (
        <Line list={list} line={line} place={place} />
      ))}
    </ul>
  );
}

function List(props: { list: PrizeList; lines: readonly PrizeLine[]; children?: Child }): JSX.Element {
  const [title, whenEmpty] = [PRIZE_TITLES[props.list], WHEN_EMPTY[props.list]];
  return (
    <section id={props.list} class="card stack" aria-label={title}>
      <h2>{title}</h2>
      {props.lines.length === 0 ? <p class="muted">{whenEmpty}</p> : <Lines list={props.list} lines={props.lines} />}
      {props.children}
    </section>
  );
}

/** The decks that lead the players' vote are in view, and the rest are one tap away. */
function SpicePicks({ decks }: { decks: readonly SpiceView[] }): JSX.Element {
  const leaders = decks.slice(0, 3).filter(({ votes }) => votes > 0).length;
  return (
    <div class="screen-only">
      {leaders > 0 && <Picks decks={decks.slice(0, leaders)} />}
      <details id="spice-picks">
        <summary>Pick from the {leaders > 0 && "other "}decks</summary>
        <Picks decks={decks.slice(leaders)} />
      </details>
    </div>
  );
}

function Picks({ decks }: { decks: readonly SpiceView[] }): JSX.Element {
  return (
    <ul class="prizes">
      {decks.map(({ id, name, note, votes, picked }) => (
        <li id={`pick-${id}`}>
          <span class="wrap">
            {name} {votes > 0 && <span class="badge info">{counted(votes, "vote")}</span>} <small>{note}</small>
          </span>
          <Tap
            send={{ type: "pick-spice", player: id, picked: !picked }}
            pressed={picked}
            label={`${picked ? "Picked" : "Pick"} ${name}`}
          >
            {picked ? "✓ Picked" : "Pick"}
          </Tap>
        </li>
      ))}
    </ul>
  );
}

export function Prizes({ prizes }: { prizes: PrizesView }): JSX.Element {
  const { lists, ceremony } = prizes;
  const showing = ceremony?.current;
  const rest = lists.finish.filter(({ place }) => place > PRIZE_PLACES);
  return (
    <>
      <p class={prizes.final ? "notice good" : "notice"}>
        {prizes.final ? "Every result is in." : `${prizes.heading}: these lists are not final yet.`}
      </p>
      {ceremony ? (
        <CeremonyControls view={ceremony}>
          {showing?.list && <Lines list={showing.list} lines={showing.winners} place="showing" />}
        </CeremonyControls>
      ) : (
        <KeepWinner held={prizes.held} />
      )}
      <div class="grid">
        <List list="finish" lines={lists.finish.filter(({ place }) => place <= PRIZE_PLACES)}>
          {rest.length > 0 && (
            <details id="later-places">
              <summary>Everyone else ({rest.length})</summary>
              <Lines list="finish" lines={rest} />
            </details>
          )}
        </List>
        <List list="undefeated" lines={lists.undefeated} />
        <List list="full-investigation" lines={lists["full-investigation"]} />
        <List list="spice" lines={lists.spice}>
          <VoteControls stage={prizes.gallery} />
          <SpicePicks decks={prizes.spice} />
        </List>
      </div>
    </>
  );
}
