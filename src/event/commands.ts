import { z } from "zod";
import type { Moment, Role } from "../common/actor.ts";
import { checked, FieldError } from "../common/input.ts";
import { accept, type Outcome, refuse } from "../common/outcome.ts";
import type { Command } from "../rules/commands.ts";
import { type DeskCommand, decideDesk, deskCommand, deskRole } from "../rules/decks/desk.ts";
import { type CatalogueCommand, catalogueCommand, editCatalogue } from "../rules/game/edit-catalogue.ts";
import { type PhonesCommand, phonesCommand, phonesRole } from "../rules/phones/commands.ts";
import { decidePhones } from "../rules/phones/decide.ts";
import { type TableCommand, tableCommand, tableRole } from "../rules/table/commands.ts";
import { decideTable } from "../rules/table/decide.ts";
import { placesFilled } from "../rules/tournament/places.ts";
import {
  decideTournament,
  hasStarted,
  matchById,
  type TournamentCommand,
  tournamentCommand,
  tournamentRole,
} from "../rules/tournament/tournament.ts";
import { gameInTheWay, lossesOverruled, tooSoonForTime } from "./games-in-play.ts";
import { withOwnMatchesMarked } from "./marks.ts";
import { withFirstTapsLapsed } from "./resets.ts";
import { type EventState, type Fact, hasTurnedUp } from "./state.ts";
import { echoes, onceTableAgrees, tableFacts, tableOf } from "./table-state.ts";
import type { SavedSlams } from "./traces.ts";

interface Area<C> {
  readonly schema: z.ZodType<C> & { readonly options: readonly { shape: { type: z.ZodLiteral<string> } }[] };
  role(command: C): Role;
  decide(state: EventState, command: C, moment: Moment, slams: SavedSlams): Outcome<Fact[]>;
}

const tournament: Area<TournamentCommand> = {
  schema: tournamentCommand,
  role: tournamentRole,
  decide(state, command, moment) {
    const facts = decideTournament(state.tournament, command, moment);
    if (!facts.ok) return facts;
    const obstacle = gameInTheWay(state, command, facts.value) ?? tooSoonForTime(state, command, moment);
    if (obstacle) return refuse(obstacle);
    const overruled = lossesOverruled(state, command, facts.value, moment);
    if (!overruled.ok) return overruled;
    const own = [...facts.value, ...overruled.value].map((fact): Fact => ({ area: "tournament", fact }));
    const told = "match" in command || command.type === "import-slips" ? echoes(state, facts.value, moment.actor) : [];
    return onceTableAgrees(state, command, moment, [...own, ...told]);
  },
};

const desk: Area<DeskCommand> = {
  schema: deskCommand,
  role: deskRole,
  decide(state, command) {
    const facts = decideDesk(state.desk, command);
    return facts.ok ? accept(facts.value.map((fact) => ({ area: "desk", fact }))) : facts;
  },
};

const table: Area<TableCommand> = {
  schema: tableCommand,
  role: tableRole,
  decide(state, command, moment, slams) {
    const match = matchById(state.tournament, command.match);
    if (!match) return refuse("There is no such match.");
    return tableFacts(state, match.id, decideTable({ ...tableOf(state, match, slams), moment }, command), moment.actor);
  },
};

const catalogue: Area<CatalogueCommand> = {
  schema: catalogueCommand,
  role: () => "organiser",
  decide(state, command) {
    const edited = editCatalogue(state.catalogue, command, {
      started: hasStarted(state.tournament),
      turnedUp: (mystery) => hasTurnedUp(state, mystery),
    });
    return edited.ok ? accept([{ area: "catalogue", fact: edited.value }]) : edited;
  },
};

const phones: Area<PhonesCommand> = { schema: phonesCommand, role: phonesRole, decide: decidePhones };

const AREAS = new Map<string, Area<Command>>(
  [tournament, desk, table, catalogue, phones].flatMap((area) =>
    area.schema.options.map((option) => [option.shape.type.value, area] as const),
  ),
);

const envelope = z.object({ id: z.string().min(1).max(100), type: z.string().max(100) });

/** Only a page from another release sends a command or a field that is not known. */
const OLD_PAGE = "this page is out of date. Reload it.";

function areaOf(type: string): Area<Command> {
  const area = AREAS.get(type);
  if (!area) throw new FieldError("type: there is no such command.", OLD_PAGE);
  return area;
}

/** A slip's No-show buttons send the rest of the slip too. */
const SLIP_FIELDS = ["wins", "draws", "secrets", "fullInvestigation", "orbWinner"];

/** A field that the command does not have is refused, so that a typing mistake cannot pass for a change. */
export function parseCommand(value: unknown): { id: string; command: Command } {
  const { id, type } = checked(envelope, value);
  const command = checked(areaOf(type).schema, value);
  // Screens and programs send the version or the game that they saw with every command for a match.
  const spare = ["id", ...("match" in command ? ["version", "game"] : []), ...(type === "no-show" ? SLIP_FIELDS : [])];
  const [stray] = droppedKeys(value, command, spare);
  if (stray === undefined) return { id, command };
  // Anything but a word could be a tag id.
  const named = /^[a-z_ -]{1,40}$/i.test(stray) ? `field "${stray}"` : "such field";
  throw new FieldError(`"${type}" has no ${named}.`, OLD_PAGE);
}

/** The keys, at any depth, that a schema left out of what was sent. */
function droppedKeys(sent: unknown, kept: unknown, spare: readonly string[] = []): string[] {
  if (typeof sent !== "object" || typeof kept !== "object" || !sent || !kept) return [];
  return Object.entries(sent).flatMap(([key, inner]) => {
    if (Object.hasOwn(kept, key)) return droppedKeys(inner, Reflect.get(kept, key));
    return inner === undefined || spare.includes(key) ? [] : key;
  });
}

/** The least role that may send it. */
export function roleFor(command: Command): Role {
  return areaOf(command.type).role(command);
}

export function decide(state: EventState, command: Command, moment: Moment, slams: SavedSlams): Outcome<Fact[]> {
  const facts = areaOf(command.type).decide(state, command, moment, slams);
  if (!facts.ok) return facts;
  const all = withFirstTapsLapsed(state, withPlacesFilled(state, facts.value));
  return accept(withOwnMatchesMarked(state.tournament, all, moment.actor));
}

/** Many commands can free a place, so the waiting list moves up here. */
function withPlacesFilled({ tournament }: EventState, facts: readonly Fact[]): Fact[] {
  const own = facts.flatMap(({ area, fact }) => (area === "tournament" ? fact : []));
  return [...facts, ...placesFilled(tournament, own).map((fact): Fact => ({ area: "tournament", fact }))];
}
