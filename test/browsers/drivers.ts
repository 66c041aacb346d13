// Playwright can drive only its own builds of these two, so each is driven by its own standard protocol.
import { spawn } from "node:child_process";
import puppeteer from "puppeteer-core";
import { vi } from "vitest";
import { program } from "../support/needs.ts";
import { freePort } from "../support/ports.ts";

export const PHONE = { width: 390, height: 740 };

export interface Driver {
  /** The leader of the browser's process group. */
  readonly pid: number;
  go(url: string): Promise<unknown>;
  /** Runs an expression in the page. */
  run(expression: string): Promise<unknown>;
  click(x: number, y: number): Promise<unknown>;
  type(text: string): Promise<unknown>;
  resize(size: typeof PHONE): Promise<unknown>;
  picture(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}

const FIREFOX = program("firefox-esr");
const WEBKIT = program("WebKitWebDriver") && program("xvfb-run");

async function firefox(): Promise<Driver> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: FIREFOX,
    acceptInsecureCerts: true,
    timeout: 90_000,
  });
  const [page] = await browser.pages();
  await page.setViewport(PHONE);
  page.on("dialog", (dialog) => dialog.accept());
  return {
    pid: browser.process().pid,
    go: (url) => page.goto(url),
    run: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    resize: (size) => page.setViewport(size),
    picture: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function webkit(): Promise<Driver> {
  const port = await freePort();
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };
  const words = ["-a", "-s", "-screen 0 1920x1200x24", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`];
  const { pid } = spawn("xvfb-run", words, { env, detached: true, stdio: "ignore" });
  const ask = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await vi.waitFor(() => ask("/status"), { timeout: 60_000 });
  const { sessionId } = await ask("/session", {
    capabilities: { alwaysMatch: { unhandledPromptBehavior: "accept", acceptInsecureCerts: true } },
  });
  const tell = (path: string, body?: object) => ask(`/session/${sessionId}/${path}`, body);
  const act = (type: string, actions: object[]) => tell("actions", { actions: [{ type, id: type, actions }] });
  const press = (what: object, [down, up]: string[]) => [down, up].map((type) => ({ type, ...what }));
  await tell("window/rect", PHONE);
  return {
    pid,
    go: (url) => tell("url", { url }),
    run: (expression) => tell("execute/sync", { script: `return ${expression}`, args: [] }),
    click: (x, y) =>
      act("pointer", [{ type: "pointerMove", x, y }, ...press({ button: 0 }, ["pointerDown", "pointerUp"])]),
    type: (text) =>
      act(
        "key",
        [...text.replaceAll("\n", "\uE006")].flatMap((value) => press({ value }, ["keyDown", "keyUp"])),
      ),
    resize: (size) => tell("window/rect", size),
    picture: async () => Buffer.from(await tell("screenshot"), "base64"),
    close: () => ask(`/session/${sessionId}`, undefined, "DELETE").finally(() => process.kill(-pid)),
  };
}

export const BROWSERS = [
  { name: "Firefox", launch: firefox, missing: !FIREFOX },
  { name: "WebKit", launch: webkit, missing: !WEBKIT },
];
