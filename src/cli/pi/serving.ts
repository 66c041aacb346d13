// The options of the installed service. Its unit file is the only place that keeps them.
import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { checked, InputError } from "../../common/input.ts";
import { wifiShape } from "../../common/wifi.ts";
import { DEFAULT_PORT, requireHttps } from "../shared.ts";
import { type HallSetup, HOTSPOT_ADDRESS } from "./hall.ts";
import { SERVICE_DATA } from "./listening.ts";

export interface Serving {
  readonly port: number;
  readonly rigs: readonly string[];
  readonly url?: string | undefined;
  readonly public?: boolean | undefined;
  readonly hall?: HallSetup | undefined;
}

/** What `install` was given. */
export interface AskedFor {
  readonly port?: number;
  readonly rig?: readonly string[];
  /** False takes an earlier one away. */
  readonly url?: string | false;
  readonly public?: boolean;
  readonly hotspot?: boolean;
  readonly router?: boolean;
  readonly home?: boolean;
  readonly wifiName?: string;
  readonly wifiPassword?: string;
}

/** No letter that can be read as another. */
const PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

/** An option that is left out keeps its installed value, so that an upgrade loses nothing. */
export function servingAfter(before: Serving | undefined, asked: AskedFor): Serving {
  const serving = {
    port: asked.port ?? before?.port ?? DEFAULT_PORT,
    rigs: asked.rig ?? before?.rigs ?? [],
    url: (asked.url ?? before?.url) || undefined,
    public: asked.public ?? (asked.url === false ? undefined : before?.public),
    hall: hallAfter(before?.hall, asked),
  };
  requireHttps(serving);
  if (serving.public && serving.hall) {
    throw new InputError("choose --public or the hall's own Wi-Fi. --no-url undoes the first, and --home the second.");
  }
  return serving;
}

function hallAfter(before: HallSetup | undefined, asked: AskedFor): HallSetup | undefined {
  const kind = asked.hotspot ? "hotspot" : asked.router ? "router" : asked.home ? undefined : before?.kind;
  if (kind !== "hotspot") {
    if ((asked.wifiName ?? asked.wifiPassword) === undefined) return kind && { kind };
    throw new InputError("--wifi-name and --wifi-password go with --hotspot. Enter a router's on the Wi-Fi page.");
  }
  const earlier = before?.kind === "hotspot" ? before.wifi : undefined;
  const letters = Array.from({ length: 12 }, () => PASSWORD_LETTERS[randomInt(PASSWORD_LETTERS.length)]);
  const password = asked.wifiPassword ?? earlier?.password ?? letters.join("");
  if (!password) throw new InputError("the hotspot needs a password.");
  return { kind, wifi: checked(wifiShape, { name: asked.wifiName ?? earlier?.name ?? "truthtable", password }) };
}

function hotspotUrl(port: number): string {
  return `http://${HOTSPOT_ADDRESS}:${port}`;
}

export function serveWords({ port, rigs, url, public: isPublic, hall }: Serving): string[] {
  const wifi = hall?.kind === "hotspot" ? hall.wifi : undefined;
  const named = url ?? (wifi && hotspotUrl(port));
  return [
    ...["serve", "--data", SERVICE_DATA, "--port", String(port)],
    ...rigs.flatMap((rig) => ["--rig", rig]),
    ...(named ? ["--url", named] : []),
    ...(isPublic ? ["--public"] : []),
    ...(hall ? ["--check-port", "80"] : []),
    ...(wifi ? [`--wifi-name=${wifi.name}`, `--wifi-password=${wifi.password}`] : []),
  ];
}

/** Reads `serveWords` back from a unit file. */
export function servingIn(unit: string): Serving | undefined {
  const line = /^ExecStart=.* serve (--data .*)/m.exec(unit)?.[1];
  if (line === undefined) return undefined;
  const args = [...line.matchAll(/"([^"]*)"|\S+/g)].map(([bare, quoted]) => quoted ?? bare);
  const text = { type: "string" } as const;
  const options = { port: text, url: text, rig: { ...text, multiple: true }, "check-port": text } as const;
  const { values } = parseArgs({ args, options, strict: false });
  const port = Number(values.port);
  const wifi = wifiShape.safeParse({ name: values["wifi-name"], password: values["wifi-password"] }).data;
  return {
    port,
    rigs: (values.rig ?? []).map(String),
    url: typeof values.url === "string" && !(wifi && values.url === hotspotUrl(port)) ? values.url : undefined,
    public: values.public ? true : undefined,
    hall: wifi ? { kind: "hotspot", wifi } : values["check-port"] ? { kind: "router" } : undefined,
  };
}
