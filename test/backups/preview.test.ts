import { expect, test, vi } from "vitest";
import { checkContents } from "../../src/store/check.ts";
import { TestClock } from "../support/clock.ts";
import { hallOf } from "../support/hall.ts";
import { aService } from "../support/service.ts";

// Another thread loads its own copy of the module, so only this thread's calls are counted.
vi.mock("../../src/store/check.ts", { spy: true });

test("uploading and previewing a backup check none of it on the thread that runs the event", async () => {
  // The clock stands still, so that no automatic backup is checked meanwhile.
  const service = await aService({ clock: new TestClock() });
  const { organiser } = service;
  await hallOf(service).register(["Mulder"]);
  const file = new Uint8Array(await (await organiser.get("/api/backup")).arrayBuffer());
  expect(checkContents).toHaveBeenCalled();
  vi.mocked(checkContents).mockClear();

  const { name } = await (await organiser.post("/api/backups/upload", file)).json();
  expect(await organiser.json(`/api/backups/${name}`)).toMatchObject({ events: [{ players: 1 }] });
  expect((await organiser.get(`/backups/${name}`)).status).toBe(200);
  expect(checkContents).not.toHaveBeenCalled();
});
