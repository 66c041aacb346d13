import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import type { Logger } from "pino";
import { recoveryRoutes } from "../web/backups/recovery-routes.tsx";
import { backupsScreen } from "../web/backups/routes.tsx";
import { cameraScreen } from "../web/camera/routes.tsx";
import { catalogueScreen } from "../web/catalogue/routes.tsx";
import { circleScreen } from "../web/circle/routes.ts";
import { dashboardScreen } from "../web/dashboard/routes.tsx";
import { decksScreen } from "../web/decks/routes.tsx";
import { filmingScreen } from "../web/filming/routes.tsx";
import { findScreen } from "../web/find/routes.tsx";
import { galleryScreen } from "../web/gallery/routes.tsx";
import { invitationScreen } from "../web/invitation/routes.tsx";
import { kitScreen } from "../web/kit/routes.tsx";
import { lampsScreen } from "../web/lamps/routes.tsx";
import { learnScreen } from "../web/learn/routes.tsx";
import { linksScreen } from "../web/links/routes.tsx";
import { matchScreen } from "../web/match/routes.tsx";
import { meScreen } from "../web/me/routes.tsx";
import { networkScreen } from "../web/network/routes.tsx";
import { phonesScreen } from "../web/phones/routes.tsx";
import { playersScreen } from "../web/players/routes.tsx";
import { pogsScreen } from "../web/pogs/routes.tsx";
import { printScreen } from "../web/print/routes.tsx";
import { prizesScreen } from "../web/prizes/routes.tsx";
import { reportScreen } from "../web/report/routes.tsx";
import { resultsScreen } from "../web/results/routes.tsx";
import { rigsScreen } from "../web/rigs/routes.tsx";
import { roundsScreen } from "../web/rounds/routes.tsx";
import { rulesScreen } from "../web/rules/routes.tsx";
import { settingsScreen } from "../web/settings/routes.tsx";
import { shareScreen } from "../web/share/routes.tsx";
import { standingsScreen } from "../web/standings/routes.tsx";
import { tableScreen } from "../web/table/routes.tsx";
import { tonightScreen } from "../web/tonight/routes.tsx";
import { wallScreen } from "../web/wall/routes.tsx";
import { Backups } from "./backups/backups.ts";
import { damageReport } from "./backups/recovery.ts";
import { circleOnDemand } from "./circle/open.ts";
import type { Clock } from "./common/clock.ts";
import { InputError } from "./common/input.ts";
import type { Wifi } from "./common/wifi.ts";
import { Cameras } from "./devices/cameras.ts";
import { Consoles } from "./devices/console/consoles.ts";
import { watchOverRounds } from "./devices/hall-watch.ts";
import { PiPins } from "./devices/pi-pins/pi-pins.ts";
import { type RigOptions, Rigs } from "./devices/rigs/rigs.ts";
import { Tables } from "./devices/tables.ts";
import { watchAnnouncements } from "./event/announcer.ts";
import { type Core, openCore } from "./event/core.ts";
import { keepNames } from "./event/kept-names.ts";
import { watchOverSleep } from "./event/sleep-watch.ts";
import { hallUrl, type Listening, pickFileIn } from "./http/address.ts";
import { commandCalls } from "./http/api/commands.ts";
import { exportCalls } from "./http/api/exports.ts";
import { createApp } from "./http/app.ts";
import type { Env, Host, Services } from "./http/context.ts";
import { HallNetwork } from "./http/hall-network.ts";
import { answerInternetChecks } from "./http/internet-checks.ts";
import { listen } from "./http/listen.ts";
import { Pieces, pieceCalls } from "./http/pieces.ts";
import type { Screen } from "./http/router.ts";
import { Streams } from "./http/streams.ts";
import { CardPool } from "./store/card-pool.ts";
import { DamagedDatabase } from "./store/database.ts";
import { lockFolder } from "./store/folder-lock.ts";
import { openLinks } from "./store/links.ts";
import { isStorageError } from "./store/store.ts";
import { kernelBootId, systemClock } from "./system/clock.ts";
import { lifetime } from "./system/lifetime.ts";
import { webCertificate } from "./system/web-certificate.ts";

/** In the order of the menu. */
const SCREENS: readonly Screen[] = [
  tonightScreen,
  playersScreen,
  phonesScreen,
  roundsScreen,
  dashboardScreen,
  resultsScreen,
  decksScreen,
  galleryScreen,
  rigsScreen,
  wallScreen,
  meScreen,
  tableScreen,
  findScreen,
  standingsScreen,
  rulesScreen,
  learnScreen,
  invitationScreen,
  circleScreen,
  prizesScreen,
  shareScreen,
  reportScreen,
  printScreen,
  kitScreen,
  settingsScreen,
  catalogueScreen,
  pogsScreen,
  lampsScreen,
  cameraScreen,
  networkScreen,
  linksScreen,
  backupsScreen,
  matchScreen,
  filmingScreen,
  commandCalls,
  exportCalls,
  pieceCalls,
];

export interface ServiceOptions {
  readonly dataDir: string;
  readonly host: string;
  readonly port: number;
  /** The address that links and codes carry, in place of the one that is found. */
  readonly url?: string | undefined;
  /** A proxy or a tunnel brings the internet to `url`, so strangers are kept out. */
  readonly public?: boolean | undefined;
  readonly wifi?: Wifi | undefined;
  /** Where to answer phones' checks for the internet. */
  readonly checkPort?: number | undefined;
  readonly rigs: RigOptions;
  readonly log: Logger;
  readonly clock?: Clock;
  readonly bootId?: string | null;
  readonly simulated?: boolean;
  /** Whether the machine may go to sleep, as a laptop does. */
  readonly sleeps?: boolean;
  /** Takes the place of chance, so that a rehearsal pairs the same way every time. */
  readonly seed?: number;
  /** The demo adds its throw panel here. */
  readonly moreScreens?: (services: Services) => readonly Screen[];
  /** With this, a damaged store is no error: recovery is offered in the browser, and the start waits for it. */
  readonly onDamage?: (host: Host, report: string) => void | Promise<void>;
}

/**
 * The lock, the links and the port last until `stop`. Everything else is started again on a restore, so the parts that
 * are returned are those of the first event that opened.
 */
export async function startService(options: ServiceOptions): Promise<Services> {
  const { dataDir, log, clock = systemClock, simulated = false } = options;
  const life = lifetime(lockFolder(dataDir));
  try {
    const links = openLinks(dataDir, (message) => log.error(message));
    life.onStop(() => links.close());
    let bound: Listening = {
      address: options.host,
      port: options.port,
      url: options.url,
      public: options.public,
      pickFile: pickFileIn(dataDir),
    };
    const network = {
      exposedLinks: new Set<number>(),
      listening: (): Listening => bound,
      address: (): string => hallUrl(bound),
      certificate: webCertificate(dataDir, clock.wall(), (message) => log.error(message)),
    };
    const host: Host = { ...life, ...network, dataDir, clock, log, links, simulated, replaceStore };
    let running: Services | undefined;
    let damage: DamagedDatabase | undefined;
    let onOpen = (_services: Services): void => {};
    const opened = new Promise<Services>((resolve) => {
      onOpen = resolve;
    });

    async function open(): Promise<Hono<Env>> {
      try {
        const [services, app] = await openEvent(host, options);
        running = services;
        onOpen(services);
        return app;
      } catch (error) {
        if (!(error instanceof DamagedDatabase)) throw error;
        damage = error;
        return createApp(host, null, [], (router) => recoveryRoutes(router, host, error));
      }
    }

    // Requests wait on `app` while the store is swapped.
    async function replaceStore(swap: () => string): Promise<void> {
      const swapped = app.then(() => running?.stop()).then(swap);
      app = swapped.then(open, open);
      await Promise.all([swapped, app]);
      log.info(`A backup was restored. What it replaced is kept in ${await swapped}.`);
    }

    let app = open();
    life.onStop(() => app.catch(() => {}).then(() => running?.stop()));
    await app;
    if (damage && !options.onDamage) throw new InputError(damageReport(dataDir, damage));

    const answer = getRequestListener(async (request, bindings) => (await app).fetch(request, bindings));
    bound = await listen(host, answer);
    if (options.checkPort) await answerInternetChecks(host, options.checkPort);
    if (damage) await options.onDamage?.(host, damageReport(dataDir, damage));
    return { ...(await opened), ...life };
  } catch (error) {
    await life.stop();
    throw isStorageError(error) ? new InputError(`${dataDir} cannot be written: its disk is full or failing.`) : error;
  }
}

async function openEvent(host: Host, options: ServiceOptions): Promise<[Services, Hono<Env>]> {
  const { bootId = kernelBootId(), seed } = options;
  const core = openCore(host.dataDir, host.clock, bootId, host.log, seed);
  try {
    const services = startParts(host, core, options);
    return [services, appOf(services, options.moreScreens?.(services))];
  } catch (error) {
    await core.stop();
    throw error;
  }
}

function startParts(host: Host, core: Core, { rigs: rigOptions, wifi, sleeps }: ServiceOptions): Services {
  const { store, changes, clock, event, log } = core;
  const { discover } = rigOptions;
  const backups = new Backups(core, host.links);
  const streams = new Streams(changes, clock, (error) => log.error(error, "A live page could not be drawn"));
  core.onStop(() => streams.close());
  const pieces = new Pieces(clock);
  const rigs = new Rigs(core, rigOptions);
  const cameras = new Cameras(core, rigs);
  const tables = new Tables(core, rigs, cameras);
  const consoles = new Consoles(core, tables, discover ? rigs.boards : null);
  const piPins = new PiPins(core, {
    healthy: () => !event.storageFault && consoles.allConnected() && rigs.allWork(),
    callWaiting: () => tables.waitingCalls() > 0,
  });
  watchOverRounds(core, rigs);
  watchAnnouncements(core);
  keepNames(core, host.links.devices);
  if (sleeps) watchOverSleep(core);
  const cardPool = new CardPool(store, () => changes.announce("decks"));
  const circle = circleOnDemand(core, () => backups.soon());
  const network = new HallNetwork(core, host, wifi ?? null);
  const parts = { backups, cameras, cardPool, circle, consoles, network, pieces, piPins, rigs, streams, tables };
  return { ...host, ...core, ...parts, address: network.address, entrance: network.entrance, discover };
}

export function appOf(services: Services, more: readonly Screen[] = []): Hono<Env> {
  const screens = [...SCREENS, ...more];
  const menu = screens.flatMap((screen) => screen.menu ?? []);
  return createApp(services, services, menu, (router) => {
    for (const screen of screens) screen.routes(router, services);
  });
}
