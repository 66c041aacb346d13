import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { range } from "../../src/common/range.ts";
import { counted } from "../../src/common/words.ts";
import type { CommandInput, CommandPart } from "../../src/rules/commands.ts";
import { mysteryName, UNIDENTIFIED } from "../../src/rules/game/catalogue.ts";
import type { ProbeView } from "../../src/views/probe.ts";
import { Form, Tap } from "../parts/controls.tsx";
import { PogFace } from "../parts/pog-face.tsx";
import { alike, Drawer, Group, MysteryTaps, mysteriesOf, Named, NumberTaps, PER_ROW, Who } from "./choices.tsx";
import { nextWithPogs } from "./effects.tsx";
import { command, type Half, onScreen, playCommand } from "./half.ts";

const NUMBERS_PER_ROW = 7;

export interface ProbeProps {
  readonly half: Half;
  readonly probe: ProbeView;
}

/** One tap says how many flipped and ends the Probe, unless that might end the game. `children` follow the numbers. */
export function Count({ half: { view }, probe, children }: ProbeProps & { children?: Child }): JSX.Element {
  const named = probe.faceUp.filter((id) => id !== UNIDENTIFIED);
  const send = (count: number): CommandInput => {
    const flips = named.length > 0 ? [...named, ...Array(count - named.length).fill(UNIDENTIFIED)] : count;
    return probe.couldWin
      ? command(view, { type: "flips", faceUp: flips })
      : playCommand(view, { do: "done" }, { flips });
  };
  const offline = view.rig?.readers === "offline";
  return (
    <Group
      class="counting"
      title={offline ? "Sensor offline: enter the flips. How many are face up?" : "How many landed face up?"}
    >
      {range(named.length, probe.stack + 1).map((count) => (
        <Tap class="count" send={send(count)}>
          {count}
        </Tap>
      ))}
      {children}
    </Group>
  );
}

/** Naming a pog that was only counted does not add another. */
export function Add({ half, probe, title }: ProbeProps & { title: string }): JSX.Element {
  const live = probe.faceUp.findIndex((id, at) => id === UNIDENTIFIED && !probe.gone[at]);
  const unnamed = live < 0 ? probe.faceUp.indexOf(UNIDENTIFIED) : live;
  const send = (id: string): CommandPart => ({
    faceUp: unnamed < 0 || id === UNIDENTIFIED ? [...probe.faceUp, id] : probe.faceUp.with(unnamed, id),
  });
  return (
    <Form class="adding" send={{ type: "flips", ...onScreen(half.view) }}>
      <MysteryTaps
        id={`adding-${half.seat}`}
        title={unnamed < 0 ? title : "Name an unnamed pog, or add another"}
        mysteries={mysteriesOf(half)}
        send={send}
      />
    </Form>
  );
}

/** While only the count is shown, the count is all that there is to correct. */
function Corrections({ half, probe }: ProbeProps): JSX.Element {
  if (!probe.namesHidden) return <Add half={half} probe={probe} title="Add a pog that was missed" />;
  return (
    <Form class="counting" send={{ type: "flips", ...onScreen(half.view) }}>
      <Group title="To see their names or correct the count, tap how many are face up">
        <NumberTaps to={Math.max(probe.stack, probe.faceUp.length)} send={(faceUp) => ({ faceUp })} />
      </Group>
    </Form>
  );
}

/** The smallest screen has room for the corrections only in a plain Probe. Otherwise they go into a drawer. */
function isCrowded({ view, catalogue }: Half, probe: ProbeView): boolean {
  const { waiting, looks, reader, faceUp } = probe;
  return [
    probe.namesHidden ? probe.stack >= 2 * NUMBERS_PER_ROW : catalogue.mysteries.length >= 2 * PER_ROW,
    new Set(faceUp).size > PER_ROW,
    probe.asksXFilesCard || probe.unfinished || (probe.byHand && !probe.entered),
    probe.depth > 1 || probe.priority || probe.gone.includes(true),
    waiting.length + looks.length + (reader?.queries.length ?? 0) > 0,
    view.resolution || view.slam || view.call || view.undone,
  ].some(Boolean);
}

/** Shown wherever a tap would take the flips as they stand. */
export function UnfinishedRead({ probe }: { probe: ProbeView | null }): JSX.Element | null {
  if (!probe?.unfinished) return null;
  return (
    <p class="notice">
      {!probe.reader?.faceUpOnly && "The read is not finished. "}This goes by {probe.faceUp.length} face up, so check
      that against the mat.
    </p>
  );
}

export function FlipsPrompt({ half, probe, children }: ProbeProps & { children: Child }): JSX.Element {
  const { view } = half;
  const { reader, faceUp } = probe;
  const waiting = probe.unfinished && reader?.faceUp.length === faceUp.length;
  const heard = [
    [reader?.faceDown, "face down"],
    [reader?.unread, "unread"],
    [reader?.faceUpOnly ? 0 : reader?.notSeen, "not seen"],
  ].flatMap(([count, word]) => (count && (waiting || !probe.entered) ? `${count} ${word}` : []));
  // The Full Investigation question has its own warning of an unfinished read.
  const hints = waiting && !probe.asksXFilesCard;
  const crowded = isCrowded(half, probe);
  const corrections = <Corrections half={half} probe={probe} />;
  const counting = probe.byHand && !probe.entered;
  return (
    <>
      {(probe.entered || reader) && <p class="prompt">{[`${faceUp.length} face up`, ...heard].join(", ")}</p>}
      <div class="choices pogs">
        {!probe.namesHidden && <Pogs half={half} probe={probe} />}
        {crowded && (
          <Drawer half={half} name="add-pog" title={probe.namesHidden ? "Correct the count" : "Add a pog"}>
            {corrections}
          </Drawer>
        )}
      </div>
      {reader?.queries.map((query) => (
        <p class="notice">{query}</p>
      ))}
      {reader && reader.faceUp.length > faceUp.length && (
        <Tap class="primary" send={command(view, { type: "flips", faceUp: reader.faceUp })}>
          The readers see {reader.faceUp.length} face up. Use that
        </Tap>
      )}
      {hints && reader.notSeen > 0 && view.rig?.sets[probe.player] && (
        <p class="muted">
          {reader.faceUpOnly
            ? "Put only the face-up pogs on the reader's spot."
            : "Slide stray pogs onto the reader without turning them."}
        </p>
      )}
      {hints && reader.unread > 0 && <p class="muted">Still reading. If a face-up pog stays unread, add it.</p>}
      {children}
      {counting && faceUp.length <= probe.stack && <Count half={half} probe={probe} />}
      <div class="next">
        {!crowded && corrections}
        {faceUp.length > probe.stack ? (
          <p class="notice bad">
            That is more than the stack of {probe.stack}. Correct it, or use <b>Recount</b> if an Add 3 was missed.
          </p>
        ) : (
          (!counting || faceUp.length > 0) && <Done half={half} probe={probe} />
        )}
      </div>
    </>
  );
}

/** One button for each kind, so that any throw fits. A tap takes one pog away. */
function Pogs({ half: { view, catalogue, seat }, probe: { faceUp, gone, depth } }: ProbeProps): JSX.Element {
  const pogs = faceUp.map((id, at) => ({ id, at, name: mysteryName(catalogue, id), burned: gone[at] }));
  return (
    <>
      {alike(
        pogs.filter(({ burned }) => !burned),
        ({ id }) => id,
      ).map(({ first: { id, at, name }, count }) => (
        <Tap
          id={`pog-${seat}-${depth}-${id}`}
          class="mystery pog"
          send={command(view, { type: "flips", faceUp: faceUp.toSpliced(at, 1) })}
        >
          <span class="unseen">Remove </span>
          <span aria-hidden="true" class="turns-over" id={`face-${seat}-${depth}-${id}-${count}`}>
            <PogFace id={id} name={name} />
            {count > 1 && <b>×{count}</b>}
          </span>
          <span>{id === UNIDENTIFIED ? "Unnamed" : name}</span>
          {count > 1 && <span class="unseen">, one of {count}</span>}
        </Tap>
      ))}
      {pogs
        .filter(({ burned }) => burned)
        .map(({ id, name }) => (
          <span class="mystery burned">
            <s>
              <Named id={id} name={name} />
            </s>{" "}
            to Burned
          </span>
        ))}
    </>
  );
}

export function Done({ half: { view }, probe }: ProbeProps): JSX.Element {
  const done = (xFilesCard?: boolean): CommandInput =>
    playCommand(view, { do: "done" }, { flips: probe.flips ?? undefined, xFilesCard });
  if (probe.asksXFilesCard) {
    return (
      <Group
        class="question"
        title={["Field empty. Does ", <Who>{view.players[probe.player].short}</Who>, " control an X-Files Card?"]}
      >
        <UnfinishedRead probe={probe} />
        <Tap class="primary" send={done(true)}>
          Yes: Full Investigation
        </Tap>
        <Tap send={done(false)}>No: play on</Tap>
      </Group>
    );
  }
  const next = probe.unfinished
    ? `only if just ${counted(probe.faceUp.length, "pog is", "pogs are")} face up`
    : nextWithPogs(probe.batches[0]?.length ?? 0, probe);
  return (
    <Tap class={probe.unfinished ? "done" : "primary done"} means={probe.depth} send={done()}>
      Done <small>{next}</small>
    </Tap>
  );
}
