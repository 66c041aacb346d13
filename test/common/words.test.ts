import { afterEach, expect, test, vi } from "vitest";
import { dateInWords } from "../../src/common/words.ts";

afterEach(() => vi.unstubAllEnvs());

test.each(["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago"])("a date names the same day in %s", (zone) => {
  vi.stubEnv("TZ", zone);
  expect(dateInWords("2027-03-14")).toBe("Sunday 14 March 2027");
  expect(dateInWords("2028-01-01")).toBe("Saturday 1 January 2028");
});
