export const MAX_PLAYER_NAME = 80;
export const MAX_PLAYERS = 8192;

const ALPHABET = new Intl.Collator("en", { numeric: true });

/** Marks of direction go too, since they would turn the text around the name backwards. */
export function tidyName(name: string): string {
  return name
    .normalize("NFC")
    .replace(/[\u200b\u2060\ufeff\p{Bidi_Control}]/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

export const TOO_MANY_ACCENTS = "type a name with fewer accents on one letter.";

/** A tall pile of accents would be drawn over the lines around the name. */
export function hasFewAccents(name: string): boolean {
  return !/\p{M}{5}/u.test(name);
}

/** Equal for one name however it is retyped. Going through capitals makes ß meet SS. */
export function nameKey(name: string): string {
  return tidyName(name).toUpperCase().toLowerCase().replace(/[‘’ʼ]/g, "'");
}

/** Equal for names that differ only in accents, spaces or punctuation: perhaps one person, perhaps two. */
export function likenessKey(name: string): string {
  return nameKey(name)
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\s.,'-]/g, "");
}

/** What people write where a bye has no opponent. */
export function meansNobody(name: string): boolean {
  return /^[\s*([–—-]*(bye)?[\s*)\]–—-]*$/i.test(name.slice(0, MAX_PLAYER_NAME));
}

export function byName(x: string, y: string): number {
  return ALPHABET.compare(x, y) || Number(x > y) - Number(x < y);
}
