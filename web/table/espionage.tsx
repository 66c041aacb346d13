import type { JSX } from "hono/jsx/jsx-runtime";
import { range } from "../../src/common/range.ts";
import { opponentOf, SEATS } from "../../src/common/seat.ts";
import type { CommandPart } from "../../src/rules/commands.ts";
import { type Ability, abilityOf, UNIDENTIFIED, type XFilesCard } from "../../src/rules/game/catalogue.ts";
import type { Espionage } from "../../src/rules/game/game.ts";
import type { ProbeView, Spent } from "../../src/views/probe.ts";
import { Choice, Form, Tap } from "../parts/controls.tsx";
import { alike, Drawer, Group, MysteryTaps, mysteriesOf, Named, NumberTaps, Radio } from "./choices.tsx";
import { kindOf } from "./effects.tsx";
import { UnfinishedRead } from "./flips.tsx";
import { command, type Half, onScreen, type PlayDetails, playCommand } from "./half.ts";

interface CardProps {
  readonly half: Half;
  readonly probe: ProbeView;
  readonly card: XFilesCard;
  /** The fields that use this card, with the step's own details and the command's. */
  use(details?: Partial<Espionage>, fields?: PlayDetails): CommandPart;
}

export function EspionageRow({ half, probe }: { half: Half; probe: ProbeView }): JSX.Element | null {
  if (half.catalogue.cards.length === 0) return null;
  return (
    <fieldset class="espionage">
      <legend class="unseen">Espionage</legend>
      <div class="choices">
        {half.catalogue.cards.map((card) => {
          const spent = probe.spent[half.seat].find((one) => one.card === card.id)?.spent ?? "no";
          return <Card half={half} probe={probe} card={card} spent={spent} />;
        })}
      </div>
    </fieldset>
  );
}

function Card({
  half,
  probe,
  card,
  spent,
}: {
  half: Half;
  probe: ProbeView;
  card: XFilesCard;
  spent: Spent;
}): JSX.Element {
  const step = { do: "espionage", player: half.seat, card: card.id } as const;
  const ability = abilityOf(card);
  // A card that changes no count needs no question, and need not confirm the flips.
  const unconfirmed = { early: probe.flips !== null || probe.held };
  if ((ability === "exchange" || ability === "none") && spent === "no")
    return <Tap send={playCommand(half.view, step, unconfirmed)}>{card.shortName}</Tap>;

  const use = (details: Partial<Espionage> = {}, fields: PlayDetails = {}): CommandPart => ({
    step: { do: "espionage", player: half.seat, card: card.id, ...details },
    ...fields,
  });
  const props = { half, probe, card, use };
  const plain = (): JSX.Element => <Choice adds={use({}, unconfirmed)}>Use {card.shortName}</Choice>;
  const choices: Record<Ability, () => JSX.Element> = {
    expose: () => <ExposeTop {...props} />,
    believe: () => <BelieveAgain {...props} />,
    exchange: plain,
    choose: () => <Aimed {...props} verb="Make the choices for" />,
    exile: () => <Aimed {...props} verb="Exile to Burned:" />,
    move: () => <General {...props} />,
    none: plain,
  };
  // Opening an Espionage confirms the count, so that it can be aimed at a pog by name.
  const opening = probe.namesHidden ? command(half.view, { type: "flips", faceUp: probe.faceUp.length }) : undefined;
  return (
    <Drawer half={half} name={card.id} title={card.shortName} class={spent === "no" ? "" : "spent"} opening={opening}>
      <Form
        class="stack"
        send={{ type: "play", ...onScreen(half.view), flips: probe.flips ?? undefined, early: probe.held }}
      >
        <p class="muted">{card.espionage}</p>
        <UnfinishedRead probe={probe} />
        {spent !== "no" && <Again id={`again-${card.id}-${half.seat}`} half={half} spent={spent} />}
        {probe.mayRespond && (
          <label>
            <input id={`responds-${card.id}-${half.seat}`} type="checkbox" name="step.responds:boolean" /> In response
            to: {probe.waiting[0]}
          </label>
        )}
        {probe.thrown && !probe.held && ability !== "believe" && (
          <label>
            <input id={`early-${card.id}-${half.seat}`} type="checkbox" name="early:boolean" /> It was used before the
            strike
          </label>
        )}
        {choices[ability]()}
      </Form>
    </Drawer>
  );
}

function Again({ id, half, spent }: { id: string; half: Half; spent: Spent }): JSX.Element {
  const newTurn = spent === "earlier" && half.view.active === null;
  return (
    <div id={id} class="notice">
      <Group title={newTurn ? "This card was used earlier. New turn?" : "This card is spent for the turn."}>
        {newTurn && (
          <Radio name="again" value="new-turn" checked>
            Yes, a new turn
          </Radio>
        )}
        <Radio name="again" value="another-copy">
          It is another copy, or it came back into play
        </Radio>
      </Group>
    </div>
  );
}

function ExposeTop({ half, probe, card, use }: CardProps): JSX.Element {
  if (half.view.players[half.seat].field === 0)
    return <Choice adds={use()}>The Field is empty: use it for nothing</Choice>;
  return (
    <>
      {!probe.thrown && probe.couldWin && probe.player === half.seat && probe.stack > 0 && (
        <p class="notice">
          Thrown already? Close this and enter the flips first. This card empties the Field, so the order decides Full
          Investigation.
        </p>
      )}
      <MysteryTaps
        id={`turned-up-${card.id}-${half.seat}`}
        title="What turned up?"
        mysteries={mysteriesOf(half)}
        send={(mystery) => use({ mystery })}
      />
    </>
  );
}

function BelieveAgain({ probe, use }: CardProps): JSX.Element {
  const modes = (title: string, early: boolean): JSX.Element => (
    <Group title={title}>
      <Choice adds={use({ mode: "add" }, { early })}>Add 3</Choice>
      <Choice adds={use({ mode: "probe" }, { early })}>Probe again</Choice>
    </Group>
  );
  const counted = (mode: "add" | "probe", label: string): JSX.Element => (
    <Group title={`${label} after the strike. How many had landed face up?`}>
      <NumberTaps to={probe.stack} send={(flips) => use({ mode }, { flips })} />
    </Group>
  );
  return (
    <>
      {probe.thrown && !probe.held && modes("After the strike", false)}
      {modes("Before the strike", true)}
      {!probe.thrown && probe.byHand && probe.stack > 0 && [counted("probe", "Probe again"), counted("add", "Add 3")]}
    </>
  );
}

function Aimed({ half, probe, use, verb }: CardProps & { verb: string }): JSX.Element {
  const { players } = half.view;
  // Pogs of one kind differ only in their Probe and in who makes their choices.
  const exposed = probe.batches.flatMap((batch) => alike(batch, kindOf)).map(({ first }) => first);
  const mixed = exposed.some(({ owner }) => owner !== probe.player);
  const aim = { owner: probe.player, mystery: UNIDENTIFIED };
  return (
    <>
      {exposed.length > 0 && (
        <Group title={`${verb} an Exposed Mystery`}>
          {exposed.map(({ owner, mystery, pog, name }) => (
            <Choice class="mystery" adds={use({ owner, mystery, pog })}>
              <Named id={mystery} name={name} />
              {mixed && owner === half.seat && "(yours)"}
            </Choice>
          ))}
        </Group>
      )}
      {!probe.thrown && probe.byHand && probe.stack > 0 && (
        <Group title={`${verb} one of the flips. How many landed face up?`}>
          <NumberTaps from={1} to={probe.stack} send={(flips) => use(aim, { flips })} />
        </Group>
      )}
      <Group title={`${verb} a face-down Mystery, at random`}>
        {[opponentOf(half.seat), half.seat].map((owner) => (
          <Choice adds={use({ owner })} disabled={players[owner].dossier === 0}>
            From {players[owner].short}'s Dossier
          </Choice>
        ))}
      </Group>
    </>
  );
}

const PILES = { field: "Field", dossier: "Dossier", exposed: "Exposed", resolved: "Resolved", burned: "Burned" };

/** The players say which pogs the card moves. */
function General({ half, card, use }: CardProps): JSX.Element {
  const players = SEATS.map((seat) => [seat, half.view.players[seat].name] as const);
  const piles = (but: string): [string, string][] => Object.entries(PILES).filter(([id]) => id !== but);
  const select = (label: string, name: string, options: readonly (readonly [string, string])[], first?: string) => (
    <label>
      {label}
      <select name={`step.${name}`}>
        {options.map(([value, text]) => (
          <option value={value} selected={value === first}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
  const names = half.catalogue.mysteries.map(({ id, name }) => [id, name] as const);
  return (
    <>
      <div id={`move-${card.id}-${half.seat}`} class="row">
        {select(
          "Pogs to move",
          "move.count:number",
          range(0, 10).map((count) => [String(count), String(count)]),
          "1",
        )}
        {select("From", "move.owner", players, half.seat)}
        {select("From pile", "move.from", piles("exposed"))}
        {select("To", "move.holder", players, half.seat)}
        {select("To pile", "move.to", piles("resolved"), "dossier")}
        {select("If Exposed, it is", "mystery", [[UNIDENTIFIED, "Unnamed"], ...names])}
      </div>
      <Choice class="primary" adds={use()}>
        Use it
      </Choice>
    </>
  );
}
