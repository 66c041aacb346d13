import { z } from "zod";
import { fact, flag, number, text } from "./parts.ts";

export const storedPhonesFact = z.discriminatedUnion("type", [
  fact("registration-set", { openIn: number.nullable() }),
  fact("claim-set", { player: text, phone: text.nullable(), ticket: text.nullable(), version: number.optional() }),
  fact("claim-asked", { phone: text, player: text.nullable() }),
  fact("signed-up", { player: text, at: number }),
  fact("phone-arrived", { player: text }),
  fact("side-lent", { player: text, match: text.nullable() }),
  fact("list-handed-in", { player: text }),
  fact("photo-set", { player: text, photo: z.object({ id: text, own: flag, shared: flag }).nullable() }),
  fact("gallery-set", { stage: z.enum(["hidden", "voting", "counted"]) }),
  fact("voted", { player: text, choice: text.nullable() }),
]);
