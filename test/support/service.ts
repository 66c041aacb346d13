import { pino } from "pino";
import { onTestFinished } from "vitest";
import { tableActor } from "../../src/common/actor.ts";
import { localUrl } from "../../src/http/address.ts";
import { INVITATION, WALL_CODE } from "../../src/http/gate.ts";
import { type ServiceOptions, startService } from "../../src/service.ts";
import { client } from "./client.ts";
import { scratchDir } from "./scratch.ts";

/** The real service, in this process and on loopback, until the test ends. */
export async function aService(options: Partial<ServiceOptions> = {}) {
  const logged: string[] = [];
  const services = await startService({
    dataDir: options.dataDir ?? scratchDir(),
    host: "127.0.0.1",
    port: 0,
    rigs: { addresses: [], discover: false },
    log: pino({ base: null, timestamp: false }, { write: (line) => void logged.push(line) }),
    ...options,
  });
  onTestFinished(() => services.stop());
  const address = localUrl(services.listening());
  const as = (actor) => client(address, services.links.ensure(actor).token);
  return {
    ...services,
    logged,
    guest: client(address),
    organiser: as({ role: "organiser", name: "Organiser" }),
    judge: as({ role: "judge", name: "Judge" }),
    judgeNamed: (name: string) => as({ role: "judge", name }),
    table: (table: number) => as(tableActor(table)),
  };
}

export const PUBLIC_URL = "https://truth.example.org";

/** As behind a proxy. A phone gets in with `scan(service.invitation)` from home, or `scan(service.wall)` at the venue. */
export async function aPublicService(options: Partial<ServiceOptions> = {}) {
  const service = await aService({ public: true, url: PUBLIC_URL, ...options });
  const as = (actor) => client(service.guest.address, service.links.ensure(actor).token);
  return { ...service, invitation: as(INVITATION), wall: as(WALL_CODE) };
}

export type TestService = Awaited<ReturnType<typeof aService>>;
