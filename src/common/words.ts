export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** 1st, 2nd, 3rd, 11th, 21st. */
export function ordinal(place: number): string {
  const teen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!teen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** A list that may be long: its first few, and how many more. */
export function someOf(items: readonly string[], most = 8): string {
  return listed(items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items);
}

/** "2027-03-14" is "Sunday 14 March 2027", in whatever time zone it is read. */
export function dateInWords(date: string): string {
  const midnight = new Date(`${date}T00:00:00Z`);
  const part = (options: Intl.DateTimeFormatOptions): string =>
    midnight.toLocaleDateString("en-GB", { ...options, timeZone: "UTC" });
  // Apart, since releases of Node differ on a comma after the weekday.
  return `${part({ weekday: "long" })} ${part({ dateStyle: "long" })}`;
}
