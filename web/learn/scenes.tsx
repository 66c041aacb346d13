// The lesson's words. The page, the sheet, the wall and the saved file all draw these scenes.
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { counted } from "../../src/common/words.ts";
import type { MysteryKind, XFilesCard } from "../../src/rules/game/catalogue.ts";
import type { LessonView } from "../../src/views/lesson.ts";
import { CardPicture } from "../parts/card-art.tsx";
import { PogFace } from "../parts/pog-face.tsx";
import {
  BelievePicture,
  EspionagePicture,
  ExposedPicture,
  InvestigationPicture,
  LegalThrowPicture,
  lineInWords,
  SecretsPicture,
  ZonesPicture,
} from "./pictures.tsx";

/** The lines that each list has on the sheet, and the letters in one. The Mysteries stand in two columns. */
const LINES = { cards: 24, mysteries: 10 };
const LETTERS = { cards: 25, mysteries: 12 };

/** The first entries of a list that fit on the sheet, and a line for the others. */
function Fitted<Entry>(props: {
  kind: keyof typeof LINES;
  entries: readonly Entry[];
  /** It may run as long as it likes. */
  whole: boolean;
  lines(entry: Entry): number;
  draw(entry: Entry): Child;
}): JSX.Element {
  const { kind, entries, whole, lines, draw } = props;
  let left = LINES[kind];
  const shown = entries.filter((entry) => {
    left -= lines(entry);
    return whole || left >= 0;
  });
  return (
    <ul class={`lesson-${kind}`}>
      {shown.map(draw)}
      {shown.length < entries.length && (
        <li class="others">The Rules page lists {entries.length - shown.length} more.</li>
      )}
    </ul>
  );
}

function isWide({ name }: MysteryKind): boolean {
  return name.length > LETTERS.mysteries;
}

function MysteryLine(mystery: MysteryKind): JSX.Element {
  return (
    <li class={isWide(mystery) ? "wide" : undefined}>
      <PogFace {...mystery} /> <span>{mystery.name}</span>
    </li>
  );
}

function CardLine(card: XFilesCard): JSX.Element {
  return (
    <li>
      <CardPicture {...card} />
      <span>
        <b>{card.shortName}</b> {card.espionage}
      </span>
    </li>
  );
}

function Scene(props: { id: string; title: string; picture: Child; aside?: Child; children: Child }): JSX.Element {
  return (
    <li class={`scene scene-${props.id}`}>
      {props.picture}
      <div class="words">
        <h2>{props.title}</h2>
        {props.children}
      </div>
      {props.aside}
    </li>
  );
}

interface Props {
  readonly lesson: LessonView;
  /** Lists every card and Mystery, however many. Otherwise only as many as fit on one sheet. */
  readonly whole?: boolean;
  /** One more item, after the last scene. */
  readonly children?: Child;
}

export function Scenes({ lesson, whole = false, children }: Props): JSX.Element {
  const { setSize, rounds, cards, mysteries, cardsThat } = lesson;
  const mysteryList = (
    <Fitted
      kind="mysteries"
      entries={mysteries}
      whole={whole}
      lines={(mystery) => (isWide(mystery) ? 2 : 1)}
      draw={MysteryLine}
    />
  );
  const cardList = (
    <Fitted
      kind="cards"
      entries={cards.filter(({ espionage }) => espionage)}
      whole={whole}
      lines={({ espionage }) => 1.5 + Math.max(2, Math.ceil(espionage.length / LETTERS.cards))}
      draw={CardLine}
    />
  );
  return (
    <ol class="scenes">
      <Scene id="zones" title="Field and Dossier" picture={ZonesPicture(lesson)}>
        <p>
          Play Magic with {counted(setSize, "pog")} of your own, each a <b>Mystery</b>. They start shuffled and face
          down in your <b>Field</b>. Your <b>Dossier</b> is the stack you slam. No peeking.
        </p>
      </Scene>
      <Scene id="believe" title="Believe" picture={BelievePicture()}>
        <p>Once in each player's turn, as an instant, choose one:</p>
        <p>
          <b>Add 3</b>, for 1 mana: move three pogs from Field to Dossier.
        </p>
        <p>
          <b>Probe</b>, for 3 mana: slam your Dossier.
        </p>
      </Scene>
      <Scene id="throw" title="A legal throw" picture={LegalThrowPicture(lesson)}>
        <p>
          Stack on a playmat, 5&nbsp;cm or more from its edges. Throw the event's slammer straight down, letting go at
          least <b>{lineInWords(lesson)}</b> above the stack. No second tries.
        </p>
      </Scene>
      <Scene id="exposed" title="Exposed Mysteries" picture={ExposedPicture(lesson)} aside={mysteryList}>
        <p>
          Pogs that land face up are <b>Exposed</b>. After any Espionage they resolve: do what they say, then set them
          aside. Shuffle the rest back into your Dossier.
        </p>
      </Scene>
      <Scene id="espionage" title="Espionage" picture={EspionagePicture(lesson)} aside={cardList}>
        <p>
          Each <b>X-Files Card</b> you control may act once a turn, in anyone's Probe, before or after the slam. Face-up
          pogs stay in reach until they resolve. The active player goes first. No spells meanwhile.
        </p>
        {cardsThat("believe") && <p>A Probe inside a Probe slams the face-down pogs and resolves first.</p>}
      </Scene>
      <Scene id="secrets" title="Secrets" picture={SecretsPicture(lesson)}>
        <p>
          <b>Win the game</b> to get one <b>Secret</b> for each Mystery you Exposed in it, by slam or Espionage, even if
          your opponent made its choices. One exiled before it resolves earns nothing.
        </p>
        <p>The loser gets none. Most Secrets after {counted(rounds, "round")} wins the event.</p>
      </Scene>
      <Scene id="investigation" title="Full Investigation" picture={InvestigationPicture(lesson)}>
        <p>
          You also <b>win the game</b> if your Probe Exposes a Mystery while your Field is empty and you control an
          X-Files Card, unless Espionage exiles that Mystery.
        </p>
      </Scene>
      {children}
    </ol>
  );
}
