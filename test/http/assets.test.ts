import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../src/system/package-files.ts";
import { aService } from "../support/service.ts";

const SCRIPT = "parts/taps.browser.js";

test("a script arrives whole, even if garbage is collected while it is being sent", async () => {
  const service = await aService();
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const collecting = setInterval(collect);
  onTestFinished(() => clearInterval(collecting));
  const read = async () => (await fetch(`${service.address()}/static/${SCRIPT}`)).text();
  const whole = readFileSync(packageFile(`dist/web/${SCRIPT}`), "utf8");
  for (const text of await Promise.all(Array.from({ length: 8 }, read))) expect(text).toBe(whole);
});

test("a script that the browser already has is not sent again", async () => {
  const address = `${(await aService()).address()}/static/${SCRIPT}`;
  const { headers } = await fetch(address);
  expect(headers.get("content-type")).toContain("javascript");
  expect((await fetch(address, { headers: { "if-none-match": headers.get("etag") } })).status).toBe(304);
  expect((await fetch(address, { headers: { "if-none-match": '"older"' } })).status).toBe(200);
});
