import { setTimeout } from "node:timers/promises";
import type { Command } from "commander";
import { checked, InputError } from "../common/input.ts";
import { openInBrowser } from "../system/desktop.ts";
import { system } from "../system/system.ts";
import {
  addCommand,
  dataOption,
  portIsTaken,
  portOption,
  publicOption,
  requireHttps,
  urlOption,
  wholeNumber,
} from "./shared.ts";

interface Options {
  readonly data: string;
  readonly port: number;
  readonly host?: string;
  readonly rig?: readonly string[];
  readonly url?: string;
  readonly public?: boolean;
  readonly checkPort?: number;
  readonly wifiName?: string;
  readonly wifiPassword?: string;
  readonly open?: boolean;
}

const PORTS_TRIED = 10;
const STARTING_LOOKS = 150;
const LOOK_MS = 200;

export function addServeCommand(program: Command): void {
  addCommand(
    program,
    "serve",
    "run the event, resuming what the data folder holds",
    `serve --rig ${system.ports.example}`,
  )
    .addOption(dataOption())
    .addOption(portOption())
    .option("--host <address>", "the address to listen on (default: 0.0.0.0, or 127.0.0.1 with --public)")
    .option(
      "--rig <port-or-url>",
      "a rig's serial port or tls://host:port; repeat for more (default: look among the USB ports)",
      (rig: string, rigs: string[] = []) => [...rigs, rig],
    )
    .addOption(urlOption())
    .addOption(publicOption())
    .option("--wifi-name <name>", "the Wi-Fi that the wall offers, until the organiser enters another")
    .option("--wifi-password <password>", "its password")
    .option("--check-port <n>", "also answer phones' checks for the internet, which come to 80", wholeNumber(1, 65535))
    .option("--open", "open Tonight in the browser, and take the next port if the default is in use")
    .action((options: Options, command: Command) => (options.open ? serveOrOpen : serve)(options, command));
}

async function serveOrOpen(options: Options, command: Command): Promise<void> {
  if (await openRunning(options.data)) return;
  await serve(options, command).catch(async (error) => {
    // Two quick clicks both find nothing running, and then one loses the race for the folder.
    if (!(error instanceof InputError && (await openRunning(options.data)))) throw error;
  });
}

async function serve(options: Options, command: Command): Promise<void> {
  const { data, rig: addresses = [], wifiName, wifiPassword, open, host, ...rest } = options;
  requireHttps(options);
  // Only the proxy needs to reach a public service, and a small server's other addresses face the internet.
  const where = { ...rest, host: host ?? (options.public ? "127.0.0.1" : "0.0.0.0") };
  // A proxy looks at one port only.
  if (open && !options.public && command.getOptionValueSource("port") === "default")
    where.port = await firstFreePort(where);
  const { wifiShape } = await import("../common/wifi.ts");
  const { localUrl, staffUrl } = await import("../http/address.ts");
  const { linkFor, runService } = await import("./run-service.ts");
  const named = (wifiName ?? wifiPassword) !== undefined;
  const wifi = named ? checked(wifiShape, { name: wifiName ?? "", password: wifiPassword ?? "" }) : undefined;
  const discover = addresses.every((address) => address.startsWith("tls://"));
  // The service that `install` sets up on a Pi never sleeps.
  const sleeps = !process.env.NOTIFY_SOCKET;
  const show = open ? openInBrowser : undefined;
  const services = await runService({ ...where, wifi, sleeps, dataDir: data, rigs: { addresses, discover } }, show);

  const away = staffUrl(services.listening());
  const lines = [`Organiser: ${linkFor(services, "organiser")}`, `Judge dashboard: ${linkFor(services, "judge")}`];
  if (away !== localUrl(services.listening())) {
    lines.push(
      `Organiser, on another device: ${linkFor(services, "organiser", away)}`,
      `Judge, on another device: ${linkFor(services, "judge", away)}`,
    );
  }
  const players = options.public
    ? `${services.address()} (by the invitation on Links, or the wall's code)`
    : services.address();
  console.log([...lines, `Players: ${players}`, `Data folder: ${data}`].join("\n"));
  if (!open) return;
  console.log("Leave this window open during the event. Closing it stops truthtable, and loses nothing.");
  // Safari keeps no Secure cookie from a plain address, even on this machine.
  openInBrowser(linkFor(services, "organiser", options.public ? away : undefined));
}

/** A second double click brings back the page of the service that the first one started, or is still starting. */
async function openRunning(dataDir: string): Promise<boolean> {
  const { inUse, listeningAt, organiserLink } = await import("./pi/link.ts");
  for (let looks = 0; looks < STARTING_LOOKS && inUse(dataDir); looks++) {
    const listening = listeningAt(dataDir);
    if (listening) {
      const link = organiserLink(dataDir, "ensure")[listening.public ? "url" : "localUrl"];
      console.log(`truthtable is already running.\nOrganiser: ${link}`);
      openInBrowser(link);
      return true;
    }
    await setTimeout(LOOK_MS);
  }
  return false;
}

/** In order, so that printed codes keep working. macOS and Windows would let us share a port that is taken on loopback. */
async function firstFreePort({ port, host }: { port: number; host: string }): Promise<number> {
  for (let next = port; next < port + PORTS_TRIED; next++) {
    if (!(await portIsTaken(next, host)) && !(await portIsTaken(next, "127.0.0.1"))) return next;
  }
  return port;
}
