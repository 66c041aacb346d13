import type { JSX } from "hono/jsx/jsx-runtime";
import type { LessonView } from "../../src/views/lesson.ts";
import type { Pictured } from "../parts/pog-face.tsx";
import {
  AgentCard,
  Arrow,
  Burst,
  Caption,
  LoosePog,
  Mana,
  Picture,
  Playmat,
  PogStack,
  RubberStamp,
  Slammer,
} from "./props.tsx";

/** A picture's `nth` face. A set with few kinds repeats them. */
function faceOf({ mysteries }: LessonView, nth: number): Pictured | undefined {
  return mysteries[nth % mysteries.length];
}

export function lineInWords({ lineMm }: LessonView): string {
  return lineMm % 10 === 0 ? `${lineMm / 10} cm` : `${Math.round(lineMm / 25.4)} inches`;
}

export function ZonesPicture({ setSize }: LessonView): JSX.Element {
  return (
    <Picture says="On a playmat: your deck, a tall stack of pogs that is the Field, and a short one that is the Dossier.">
      <Playmat top={92} />
      <g class="deck">
        <path d="M26 132v12h50l8-36v-12z" />
        <path d="M38 96h46l-8 36H26z" />
        <ellipse cx="56" cy="114" rx="13" ry="11" />
      </g>
      <PogStack x={146} y={136} pogs={Math.min(setSize, 24)} r={30} />
      <PogStack x={246} y={136} pogs={Math.min(setSize, 5)} r={30} />
      <Arrow from={[184, 44]} via={[244, 36]} to={[246, 94]} />
      <Caption x={52} y={173} kind="faint">
        Deck
      </Caption>
      <Caption x={146} y={173}>
        Field
      </Caption>
      <Caption x={246} y={173}>
        Dossier
      </Caption>
    </Picture>
  );
}

export function BelievePicture(): JSX.Element {
  return (
    <Picture says="For one mana, three pogs go from the Field to the Dossier. For three, the slammer hits the Dossier.">
      <Playmat top={118} />
      <Mana x={50} y={26} cost={1} />
      <Caption x={96} y={33}>
        Add 3
      </Caption>
      <PogStack x={50} y={158} pogs={13} r={22} />
      <PogStack x={130} y={158} pogs={3} r={22} />
      <g class="floats">
        <LoosePog x={62} y={84} r={17} tilt={0.6} turn={-28} />
        <LoosePog x={98} y={72} r={17} tilt={0.6} turn={8} />
        <LoosePog x={126} y={96} r={17} tilt={0.6} turn={34} />
      </g>
      <Arrow from={[131, 116]} via={[133, 124]} to={[132, 134]} />
      <path class="guide" d="M178 14v62M178 110v66" />
      <Caption x={178} y={98} kind="faint">
        or
      </Caption>
      <Mana x={208} y={26} cost={3} />
      <Caption x={256} y={33}>
        Probe
      </Caption>
      <Burst x={244} y={142} r={54} />
      <PogStack x={244} y={158} pogs={6} r={22} />
      <path class="speed" d="M230 52v22M244 46v24M258 52v22" />
      <g class="floats">
        <Slammer x={244} y={92} r={22} />
      </g>
    </Picture>
  );
}

export function LegalThrowPicture(lesson: LessonView): JSX.Element {
  return (
    <Picture says="The slammer is let go above a line, and falls straight onto a stack that stands clear of the mat's edge.">
      <Playmat top={124} />
      <path class="guide" d="M22 56h276" />
      <Caption x={58} y={46} kind="faint">
        Let go
      </Caption>
      <PogStack x={140} y={160} pogs={6} />
      <Arrow from={[140, 66]} via={[140, 90]} to={[140, 118]} />
      <g class="drops">
        <Slammer x={140} y={30} />
      </g>
      <path class="measure" d="M184 58v80m-6 0h12m-12-80h12M168 166h134m0-5v10m-134-10v10" />
      <Caption x={244} y={102}>
        {lineInWords(lesson)}
      </Caption>
      <Caption x={238} y={159}>
        5 cm
      </Caption>
    </Picture>
  );
}

export function ExposedPicture(lesson: LessonView): JSX.Element {
  return (
    <Picture says="After the slam, three pogs lie face up and three lie face down.">
      <Playmat top={58} />
      <Burst x={112} y={100} r={100} />
      <LoosePog x={62} y={108} r={29} tilt={0.86} turn={-12} face={faceOf(lesson, 0)} />
      <LoosePog x={118} y={70} r={29} tilt={0.86} turn={6} face={faceOf(lesson, 2)} />
      <LoosePog x={156} y={118} r={29} tilt={0.86} turn={14} face={faceOf(lesson, 5)} />
      <LoosePog x={250} y={84} r={24} tilt={0.55} />
      <LoosePog x={238} y={124} r={24} tilt={0.55} turn={-6} />
      <LoosePog x={270} y={112} r={24} tilt={0.55} turn={8} />
      <g transform="rotate(24 214 30)">
        <Slammer x={214} y={28} r={20} />
      </g>
      <Caption x={108} y={173}>
        Exposed
      </Caption>
      <Caption x={250} y={173} kind="faint">
        Restack
      </Caption>
    </Picture>
  );
}

export function EspionagePicture({ cards }: LessonView): JSX.Element {
  return (
    <Picture says="An X-Files Card acts before the slam, or after it.">
      <Playmat top={118} />
      <AgentCard x={62} y={66} turn={-8} card={cards[0]} />
      <AgentCard x={258} y={66} turn={8} card={cards.at(-1)} />
      <Arrow from={[100, 50]} via={[124, 56]} to={[120, 108]} />
      <Arrow from={[220, 50]} via={[196, 56]} to={[200, 108]} />
      <Burst x={160} y={140} r={46} />
      <PogStack x={160} y={154} pogs={6} r={22} />
      <path class="speed" d="M147 46v22M160 40v24M173 46v22" />
      <Slammer x={160} y={88} r={22} />
      <Caption x={68} y={156}>
        Before
      </Caption>
      <Caption x={254} y={156}>
        After
      </Caption>
    </Picture>
  );
}

export function SecretsPicture(lesson: LessonView): JSX.Element {
  return (
    <Picture says="Of four Exposed Mysteries, one was exiled before it resolved. The winner gets three Secrets.">
      <path class="folder" d="M14 180V28q0-6 6-6h70l14 14h116q6 0 6 6v138z" />
      {[0, 1, 2].map((at) => (
        <LoosePog x={54 + 66 * at} y={80} r={28} tilt={1} face={faceOf(lesson, [0, 2, 5][at] ?? 0)} />
      ))}
      <RubberStamp x={120} y={144} width={176}>
        WIN: 3 SECRETS
      </RubberStamp>
      <g opacity="0.55">
        <LoosePog x={273} y={80} r={28} tilt={1} face={faceOf(lesson, 4)} />
      </g>
      <path class="cross" d="M249 56l48 48m0-48-48 48" />
      <Caption x={273} y={140} kind="faint">
        Exiled
      </Caption>
    </Picture>
  );
}

export function InvestigationPicture(lesson: LessonView): JSX.Element {
  return (
    <Picture says="An empty Field, an X-Files Card and one Exposed Mystery win the game.">
      <path class="beam" d="M140 34h40l124 148H16z" />
      <g class="saucer floats">
        <path d="M142 22a18 16 0 0 1 36 0z" />
        <ellipse cx="160" cy="27" rx="46" ry="11" />
        <path class="lights" d="M132 28h0m19 3h0m19 0h0m18-3h0" />
      </g>
      <ellipse class="guide" cx="60" cy="124" rx="32" ry="15" />
      <AgentCard x={160} y={106} turn={0} card={lesson.cards[1] ?? lesson.cards[0]} />
      <LoosePog x={260} y={118} r={29} tilt={0.86} turn={10} face={faceOf(lesson, 2)} />
      <path class="plus" d="M102 120h16m-8-8v16M202 120h16m-8-8v16" />
      <Caption x={68} y={173}>
        Empty Field
      </Caption>
      <Caption x={168} y={173}>
        Card
      </Caption>
      <Caption x={258} y={173}>
        Exposed
      </Caption>
    </Picture>
  );
}
