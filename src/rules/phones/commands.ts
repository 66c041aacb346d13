import { z } from "zod";
import type { Role } from "../../common/actor.ts";
import { deckSchema, deckTitle } from "../decks/desk.ts";
import { hasFewAccents, MAX_PLAYER_NAME, MAX_PLAYERS, TOO_MANY_ACCENTS, tidyName } from "../tournament/names.ts";
import { GALLERY_STAGES } from "./state.ts";

const player = z.string().max(20);
const version = z.int().min(0);
const code = z.string().regex(/^[\w-]{16,64}$/, "this code is not valid.");
const name = z
  .string()
  .overwrite(tidyName)
  .max(MAX_PLAYER_NAME)
  .regex(/(?!\p{Default_Ignorable_Code_Point})[\p{L}\p{N}]/u, "type a name with a letter or a digit in it.")
  .refine(hasFewAccents, TOO_MANY_ACCENTS);

/** What a phone may send as it is. */
export const ownCommand = z.discriminatedUnion("type", [
  z.object({ type: z.literal("sign-up"), name }),
  z.object({ type: z.literal("claim"), player }),
  z.object({ type: z.literal("take-over"), ticket: code }),
  z.object({ type: z.literal("lend"), match: z.string().max(60), lent: z.boolean() }),
  z.object({ type: z.literal("stop-asking") }),
  z.object({ type: z.literal("keep-name") }),
  z.object({ type: z.literal("arrive") }),
  z.object({ type: z.literal("leave") }),
  z.object({ type: z.literal("come-back") }),
  z.object({ type: z.literal("share-photo"), shared: z.boolean() }),
  z.object({ type: z.literal("withdraw-photo") }),
  z.object({ type: z.literal("name-my-deck"), title: deckTitle }),
  z.object({ type: z.literal("vote"), choice: player.nullable() }),
]);

export const phonesCommand = z.discriminatedUnion("type", [
  ...ownCommand.options,
  // The service puts these three together for a phone.
  z.object({ type: z.literal("pass-name"), ticket: code }),
  z.object({ type: z.literal("hand-in-list"), deck: deckSchema }),
  z.object({ type: z.literal("hand-in-photo"), photo: code }),
  z.object({ type: z.literal("set-photo"), player, photo: code.nullable() }),
  z.object({ type: z.literal("paper-vote"), player, choice: player.nullable() }),
  z.object({ type: z.literal("paper-share"), player, shared: z.boolean() }),
  z.object({ type: z.literal("answer-claim"), player, code: z.string().max(4), allow: z.boolean() }),
  z.object({
    type: z.literal("remove-players"),
    players: z.array(player, "tick at least one name.").min(1, "tick at least one name.").max(MAX_PLAYERS),
  }),
  z.object({ type: z.literal("registration"), open: z.boolean() }),
  z.object({ type: z.literal("reset-claim"), player, version }),
  z.object({ type: z.literal("move-claim"), player, version, ticket: code }),
  z.object({ type: z.literal("gallery"), stage: z.enum(GALLERY_STAGES) }),
]);

export type PhonesCommand = z.infer<typeof phonesCommand>;
export type PhonesCommandOf<Type extends PhonesCommand["type"]> = Extract<PhonesCommand, { type: Type }>;

const ROLES: Partial<Record<PhonesCommand["type"], Role>> = {
  "set-photo": "judge",
  "paper-vote": "judge",
  "paper-share": "judge",
  "answer-claim": "judge",
  "remove-players": "organiser",
  registration: "organiser",
  "reset-claim": "organiser",
  "move-claim": "organiser",
  gallery: "organiser",
};

/** A player's own commands need no role. They act on the name that the sender's phone holds. */
export function phonesRole({ type }: PhonesCommand): Role {
  return ROLES[type] ?? "public";
}
