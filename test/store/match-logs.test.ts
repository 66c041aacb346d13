import { expect, test } from "vitest";
import { TestClock } from "../support/clock.ts";
import { aService } from "../support/service.ts";
import { seat } from "../support/table.ts";

test("a match that has left its table is let go, and reads the same when it is next asked for", async () => {
  const service = await aService({ clock: new TestClock() });
  const table = await seat(service, 1);
  await table.piles("a", 25, 0, 5);
  await table.win("a");
  await table.win("a");
  const logOf = () => service.event.state.matchLogs.of(table.match);
  const seated = logOf();
  await seat(service, 2);
  expect(logOf()).toBe(seated);
  await seat(service, 1);

  expect(logOf()).not.toBe(seated);
  expect(logOf()).toEqual(seated);
});
