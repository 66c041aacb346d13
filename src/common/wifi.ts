import { z } from "zod";

/**
 * What a WPA2 network allows. A router with no password has an empty one. Each refusal names its own field, so the
 * checks are on the whole, where no field's key is put before them.
 */
export const wifiShape = z
  .object({ name: z.string(), password: z.string() })
  .refine(({ name }) => /^\P{Cc}+$/u.test(name), "A Wi-Fi needs a name, with no tab or line break.")
  .refine(
    ({ name }) => new TextEncoder().encode(name).length <= 32,
    "A Wi-Fi name must fit in 32 bytes. A letter outside A to Z takes two or more.",
  )
  .refine(
    ({ password }) => /^([ -~]{8,63})?$/.test(password),
    "A Wi-Fi password has 8 to 63 characters: letters from A to Z, digits, spaces and plain punctuation.",
  );

export type Wifi = z.infer<typeof wifiShape>;

/** The text of a QR code that a phone's camera offers to join. */
export function wifiCode({ name, password }: Wifi): string {
  const escaped = (text: string): string => text.replace(/[\\;,":]/g, "\\$&");
  return password ? `WIFI:T:WPA;S:${escaped(name)};P:${escaped(password)};;` : `WIFI:T:nopass;S:${escaped(name)};;`;
}
