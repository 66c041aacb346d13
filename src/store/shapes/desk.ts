import { z } from "zod";
import { fact, flag, list, number, text } from "./parts.ts";

const deck = z.object({
  entries: list(z.object({ count: number, name: text, zone: z.enum(["main", "sideboard"]) })),
  notes: list(text),
  unsure: flag.optional(),
});

const check = z.object({
  ticks: z.object({ pac: flag, xFiles: flag, bans: flag, sideboard: flag }),
  overruled: list(z.enum(["pac", "xFiles", "bans", "sideboard"])),
  spice: text,
  deck: deck.nullable(),
  title: z.object({ text, own: flag }).nullable(),
});

export const storedDeskFact = z.discriminatedUnion("type", [
  fact("deck-checked", { player: text, change: check.partial() }),
  fact("card-lists-set", { lists: z.object({ banned: list(text), restricted: list(text) }) }),
]);
