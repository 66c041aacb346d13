import type { JSX } from "hono/jsx/jsx-runtime";
import { counted } from "../../src/common/words.ts";
import type { TableView } from "../../src/views/table.ts";
import type { Pictured } from "../parts/pog-face.tsx";
import { LandedPogs } from "../table/pogs.tsx";

interface Props {
  readonly view: TableView;
  /** What the latest Probe's slam turned face up, once it is thrown. */
  readonly landed?: readonly Pictured[];
  slam(): void;
}

/** What has happened, the button to tap next, and whatever follows it in the sentence. */
type Hint = readonly [before: string, button: string, after?: string];

function hintFor({ view, landed }: Props): Hint {
  const { probe, lastProbe, ending, players } = view;
  const { name, dossier, pending, secrets, next } = players.a;
  if (view.call) return ["No judge hears a practice. Tap", "Cancel call"];
  if (ending || view.game > 1) {
    const won = secrets + (ending?.winner === "a" ? ending.secrets : 0);
    return [`In a real game you would win ${counted(won, "Secret")}.`, "You are ready"];
  }
  if (probe?.thrown || probe?.entered || probe?.stack === 0) return ["When all is entered, tap", "Done"];
  if (probe && landed) return ["These landed face up. Tap", String(landed.length)];
  if (probe) return [`The stack has ${counted(probe.stack, "pog")}. Tap`, "Slam", " to throw"];
  if (lastProbe && pending > 0) return [`${counted(pending, "Secret")} if you win. Tap`, "End game", ", or try a card"];
  if (next.add > 2 && dossier > 0) return ["It is a turn later, and you have 3 mana. Tap", "Probe"];
  return [`You are ${name}, with ${counted(dossier, "pog")} in your Dossier. Tap`, "Add 3", " for more"];
}

/** Says what to tap next, and stands in for the slammer and the pogs. */
export function Coach(props: Props): JSX.Element {
  const { view, landed, slam } = props;
  const [before, button, after] = hintFor(props);
  return (
    <>
      {landed && !view.ending && <LandedPogs faceUp={landed} faceDown={0} />}
      <p>
        {before} <b>{button}</b>
        {after}.
      </p>
      {button === "Slam" && (
        <button type="button" id="slam" class="primary" onClick={slam}>
          Slam!
        </button>
      )}
    </>
  );
}
