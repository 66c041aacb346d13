/** Tiebreaks are exact, because in floating point equal averages can differ with the order of adding. */
export type Fraction = readonly [top: bigint, bottom: bigint];

export function fraction(top: number, bottom: number): Fraction {
  return bottom === 0 ? [0n, 1n] : [BigInt(top), BigInt(bottom)];
}

export function compare(x: Fraction, y: Fraction): number {
  const left = x[1] === y[1] ? x[0] : x[0] * y[1];
  const right = x[1] === y[1] ? y[0] : y[0] * x[1];
  return Number(left > right) - Number(left < right);
}

export function mean(parts: readonly Fraction[]): Fraction {
  const [top, bottom] = parts.reduce((x, y) => [x[0] * y[1] + y[0] * x[1], x[1] * y[1]], [0n, 1n]);
  return [top, bottom * BigInt(Math.max(1, parts.length))];
}

/** Equal fractions give the same number: one too large for floats is put in lowest terms first. */
export function toNumber([top, bottom]: Fraction): number {
  // Dividing two whole numbers that are exact as floats rounds correctly, so equal fractions agree already.
  if (bottom <= Number.MAX_SAFE_INTEGER) return Number(top) / Number(bottom);
  let [divisor, rest] = [bottom, top < 0n ? -top : top];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  return Number(top / divisor) / Number(bottom / divisor);
}
