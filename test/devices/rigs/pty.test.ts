import { readdirSync } from "node:fs";
import { isatty } from "node:tty";
import { expect, test } from "vitest";
import { judgeThrow } from "../../../src/rules/sensing/judge.ts";
import { EmulatedRig } from "../../../src/simulator/board/emulated-rig.ts";
import { aRig, aRiggedService } from "../../support/rig.ts";
import { aService } from "../../support/service.ts";

test("a slam through a real serial device gives a legal trace, its owner and its flips", async () => {
  const { rigs, slam } = await aRiggedService();
  const slams = [];
  rigs.onSlam((table, { trace }) => {
    slams.push([table, judgeThrow({ ...trace, id: "", stackTopMm: 5.4 }, 150).verdict]);
    rigs.startReading(table);
  });

  await slam({ seat: "b", faceUp: ["gain-3", "alien"], faceDown: ["draw-3", "draw-3", "swap-life"] });

  await expect
    .poll(() => rigs.flipsAt(1, { game: "1", seat: "b", stack: 6, gone: [] }))
    .toEqual({ faceUp: ["alien", "gain-3"], countFirst: true, faceDown: 3, unread: 0, notSeen: 1, queries: [] });
  expect(slams).toEqual([[1, "legal"]]);
  expect(rigs.ownerAt(1)).toBe("b");
  expect(rigs.healthAt(1)).toEqual({
    name: "Rig 1",
    sets: { a: "1A", b: "1B" },
    curtain: "ok",
    readers: "ok",
    problems: [],
  });
});

test("a real serial device that is unplugged 10 times leaves no handle behind", async () => {
  const { rigs, pty } = await aRiggedService();
  const devices = () => readdirSync("/proc/self/fd").filter((fd) => isatty(Number(fd))).length;
  const before = devices();
  for (let count = 0; count < 10; count++) {
    await pty.unplug();
    await expect.poll(() => rigs.healthAt(1).curtain).toBe("offline");
    await pty.replug();
    await expect.poll(() => rigs.healthAt(1).curtain).toBe("ok");
  }
  expect(devices()).toBe(before);
});

test("the real firmware takes an identity, passes the self-test and reads pogs", async () => {
  const board = aRig(new EmulatedRig());
  const { rigs, organiser } = await aService({ rigs: { addresses: [board.pty.path], discover: false } });
  const id = await board.setUp(organiser);
  const states = async () => (await organiser.json(`/api/rigs/${id}`)).latest.checks.map(({ state }) => state);
  await organiser.post(`/api/rigs/${id}/self-test`);
  await expect.poll(states).toEqual(["pass", "waiting", "pass"]);
  await board.slam();
  await expect.poll(states).toEqual(["pass", "pass", "pass"]);

  rigs.onSlam((table) => rigs.startReading(table));
  await board.slam({ faceUp: ["alien"], faceDown: ["gain-3", "draw-3"] });
  await expect
    .poll(() => rigs.flipsAt(1, { game: "g", seat: "a", stack: 3, gone: [] }))
    .toMatchObject({ faceUp: ["alien"], faceDown: 2 });
});
