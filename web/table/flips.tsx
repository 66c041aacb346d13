import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { range } from "../../src/common/range.ts";
import { counted } from "../../src/common/words.ts";
import type { CommandInput } from "../../src/rules/commands.ts";
import { faceOf, mysteryName, UNIDENTIFIED } from "../../src/rules/game/catalogue.ts";
import type { ProbeView } from "../../src/views/probe.ts";
import { alike, CLOSE, Group, MysteryTaps, Named, opens } from "./choices.tsx";
import { nextWithPogs } from "./effects.tsx";
import { intent, onProbe, type ProbeProps, playIntent } from "./half.ts";
import { LandedPogs } from "./pogs.tsx";
import { TableTap } from "./tap.tsx";

/** How many Mysteries fit side by side on the smallest screen, and how many pogs can be drawn large there. */
const PER_ROW = 5;
const FEW_POGS = 12;
/** How far past the Dossier a count is offered. */
const MORE_POGS = 12;

/** The stack, as one pog for each count. With `ends`, a tap also ends the Probe, unless that might end the game. */
export function Count({ half, probe, ends }: ProbeProps & { ends?: boolean }): JSX.Element {
  const { view, screen } = half;
  const { stack, mostFlips } = probe;
  const more = stack === 0 || screen.local.more === probe.id;
  const least = ends ? probe.faceUp.filter((id) => id !== UNIDENTIFIED).length : 0;
  const counts = more ? range(stack + 1, Math.min(mostFlips, stack + MORE_POGS) + 1) : range(least, stack + 1);
  // An inner Probe that has ended takes no late Espionage, so its flips stay on screen until Done.
  const done = ends && !probe.couldWin && probe.depth === 1 ? true : undefined;
  const offline = view.rig?.readers === "offline" ? "Sensor offline: enter the flips. " : "";
  const title = more
    ? "Forgot to tap Add 3? Tap how many landed face up, and it is added."
    : ends
      ? `${offline}How many landed face up?`
      : "To see their names or correct the count, tap how many are face up";
  return (
    <Group class={counts.length <= FEW_POGS && ends ? "counting few" : "counting"} title={title}>
      {counts.map((count) => (
        <TableTap
          key={count}
          class={count === 0 ? "count" : "count back"}
          send={intent(view, { type: "count", count, done, addMissing: more || undefined, ...onProbe(probe) })}
          sets={{ more: null, ...CLOSE }}
        >
          {count}
        </TableTap>
      ))}
      {stack > 0 && mostFlips > stack && (
        <TableTap class="count more" sets={{ more: more ? null : probe.id }}>
          {more ? "Fewer" : "More"}
        </TableTap>
      )}
    </Group>
  );
}

/** Naming a pog that was only counted does not add another. While only the count is shown, that is all there is to correct. */
export function Corrections({ half, probe }: ProbeProps): JSX.Element {
  if (probe.namesHidden) return <Count half={half} probe={probe} />;
  const unnamed = probe.pogs.filter(({ mystery }) => mystery === UNIDENTIFIED);
  const pog = (unnamed.find(({ gone }) => !gone) ?? unnamed[0])?.pogId;
  const send = (mystery: string): CommandInput =>
    intent(
      half.view,
      pog && mystery !== UNIDENTIFIED
        ? { type: "name-pog", pog, mystery, ...onProbe(probe) }
        : { type: "flip", mystery, ...onProbe(probe) },
    );
  const title = pog
    ? "Name an unnamed pog"
    : probe.reader
      ? "Add a pog that was missed"
      : "Tap each pog that is face up";
  return <MysteryTaps half={half} class="adding" title={title} several send={send} />;
}

/** The smallest screen has room for the corrections only in a plain Probe. Otherwise they go into a sheet. */
function isCrowded({ half: { view, catalogue }, probe }: ProbeProps): boolean {
  const { waiting, looks, reader, faceUp } = probe;
  return [
    probe.namesHidden ? probe.stack > FEW_POGS : catalogue.mysteries.length >= 2 * PER_ROW,
    new Set(faceUp).size > PER_ROW,
    probe.asksXFilesCard ||
      probe.unfinished ||
      (probe.byHand && !probe.entered && (reader || (view.camera && probe.throw))),
    probe.depth > 1 || probe.priority || probe.gone.includes(true),
    waiting.length + looks.length + (reader?.queries.length ?? 0) > 0,
    view.resolution || view.slam || view.call || view.undone || view.report?.open,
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

/** What landed face up, what else is to happen (`children`), and Done. */
export function FlipsPrompt({ half, probe, children }: ProbeProps & { children: Child }): JSX.Element {
  const { view } = half;
  const { reader, faceUp, stack } = probe;
  const reading = probe.unfinished && reader?.faceUp.length === faceUp.length;
  const heard = [
    [reader?.faceDown, "face down"],
    [reader?.unread, "unread"],
    [reader?.faceUpOnly ? 0 : reader?.notSeen, "not seen"],
  ].flatMap(([count, word]) => (count && (reading || !probe.entered) ? `${count} ${word}` : []));
  const crowded = isCrowded({ half, probe });
  const counting = probe.byHand && !probe.entered && probe.thrown;
  const missed = Math.ceil((faceUp.length - stack) / 3);
  return (
    <>
      {(!counting || reader) && <p class="prompt">{[`${faceUp.length} face up`, ...heard].join(", ")}</p>}
      {probe.namesHidden && (
        <LandedPogs faceUp={faceUp.map((id) => faceOf(half.catalogue, id))} faceDown={stack - faceUp.length} />
      )}
      <div class="choices pogs">
        {!probe.namesHidden && <Pogs half={half} probe={probe} />}
        {crowded && (
          <TableTap class="mystery" sets={opens(half, "flips", { probe: probe.id })}>
            {probe.namesHidden ? "Correct the count" : "Add a pog"}
          </TableTap>
        )}
      </div>
      <Readers half={half} probe={probe} reading={reading} />
      {children}
      {counting && missed <= 0 && <Count half={half} probe={probe} ends />}
      {!crowded && <Corrections half={half} probe={probe} />}
      <div class="next">
        {missed > 0 ? (
          <TableTap class="primary done" send={playIntent(view, { do: "add", player: probe.player }, { early: true })}>
            Add a forgotten Add 3 <small>The Dossier has only {stack}</small>
          </TableTap>
        ) : (
          (!counting || faceUp.length > 0) && <Done half={half} probe={probe} />
        )}
      </div>
    </>
  );
}

/** What the readers ask of the players. */
function Readers({ half, probe, reading }: ProbeProps & { reading: boolean }): JSX.Element | null {
  const { view, catalogue } = half;
  const { reader } = probe;
  if (!reader) return null;
  const last = reader.faceUp.at(-1);
  const oneTag = reader.faceUpOnly && probe.flips !== null && !probe.asksXFilesCard;
  // The Full Investigation question has its own warning of an unfinished read.
  const hints = reading && !probe.asksXFilesCard && !reader.faceUpOnly;
  return (
    <>
      {reader.queries.map((query) => (
        <p class="notice">{query}</p>
      ))}
      {reader.faceUp.length > probe.faceUp.length && (
        <TableTap class="primary" send={intent(view, { type: "flips", probe: probe.id, faceUp: [...reader.faceUp] })}>
          The readers see {reader.faceUp.length} face up. Use that
        </TableTap>
      )}
      {oneTag && (
        <p class="muted">
          {last
            ? `Read: ${mysteryName(catalogue, last)}. Put on the next, one at a time, or tap Done.`
            : "Put each face-up pog on the spot, one at a time. Take it off when its name shows."}
        </p>
      )}
      {hints && reader.notSeen > 0 && view.rig?.sets[probe.player] && (
        <p class="muted">Slide stray pogs onto the reader without turning them.</p>
      )}
      {hints && reader.unread > 0 && <p class="muted">Still reading. If a face-up pog stays unread, add it.</p>}
    </>
  );
}

/** One button for each kind, so that any throw fits. A tap takes one pog away. */
function Pogs({ half: { view, catalogue }, probe }: ProbeProps): JSX.Element {
  return (
    <>
      {alike(probe.pogs, ({ mystery, gone }) => `${mystery} ${gone}`).map(({ first, count }) => (
        <TableTap
          key={`${first.mystery} ${first.gone}`}
          class={first.gone ? "mystery burned" : "mystery pog"}
          disabled={first.gone}
          send={intent(view, { type: "unflip", pog: first.pogId, ...onProbe(probe) })}
        >
          {!first.gone && <span class="unseen">Remove </span>}
          <Named {...faceOf(catalogue, first.mystery)} />
          {count > 1 && <b>×{count}</b>}
          {first.gone && <small>to Burned</small>}
        </TableTap>
      ))}
    </>
  );
}

export function Done({ half: { view }, probe }: ProbeProps): JSX.Element {
  const done = (xFilesCard?: boolean): CommandInput =>
    playIntent(view, { do: "done" }, { xFilesCard, ...onProbe(probe) });
  if (probe.asksXFilesCard) {
    return (
      <Group
        class="question even"
        title={`Field empty. Does ${view.players[probe.player].short} control an X-Files Card?`}
      >
        <UnfinishedRead probe={probe} />
        <TableTap class="primary" send={done(true)}>
          Yes: Full Investigation
        </TableTap>
        <TableTap send={done(false)}>No: play on</TableTap>
      </Group>
    );
  }
  const next = probe.unfinished
    ? `only if just ${counted(probe.faceUp.length, "pog is", "pogs are")} face up`
    : nextWithPogs(probe.batches[0]?.length ?? 0, probe);
  return (
    <TableTap class={probe.unfinished ? "done" : "primary done"} send={done()}>
      Done <small>{next}</small>
    </TableTap>
  );
}
