import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Logger } from "pino";
import type { MenuItem } from "../../web/parts/menu.tsx";
import type { Backups } from "../backups/backups.ts";
import type { Circle } from "../circle/open.ts";
import type { Clock } from "../common/clock.ts";
import type { Viewer } from "../common/viewer.ts";
import type { Cameras } from "../devices/cameras.ts";
import type { Consoles } from "../devices/console/consoles.ts";
import type { PiPins } from "../devices/pi-pins/pi-pins.ts";
import type { Rigs } from "../devices/rigs/rigs.ts";
import type { Tables } from "../devices/tables.ts";
import type { Core } from "../event/core.ts";
import type { CardPool } from "../store/card-pool.ts";
import type { Link, Links } from "../store/links.ts";
import type { Lifetime } from "../system/lifetime.ts";
import type { WebCertificate } from "../system/web-certificate.ts";
import type { Listening } from "./address.ts";
import type { HallNetwork } from "./hall-network.ts";
import type { Pieces } from "./pieces.ts";
import type { Streams } from "./streams.ts";

/** The part of a service that needs no event, and so also runs while a damaged store is recovered. */
export interface Host extends Lifetime {
  readonly dataDir: string;
  readonly clock: Clock;
  readonly log: Logger;
  readonly links: Links;
  /** The ids of judges' and organisers' links that have come from another device without HTTPS. */
  readonly exposedLinks: Set<number>;
  /** Marks every page, so that a demo is never taken for an event. */
  readonly simulated: boolean;
  /** The address at which phones reach the service, for QR codes. */
  address(): string;
  listening(): Listening;
  certificate(): Promise<WebCertificate>;
  /** Closes the event, runs `swap`, which says where the old store went, and opens the event again. */
  replaceStore(swap: () => string): Promise<void>;
}

/** Everything that `service.ts` has started. */
export interface Services extends Host, Core {
  readonly backups: Backups;
  readonly cameras: Cameras;
  readonly cardPool: CardPool;
  readonly circle: Circle;
  readonly consoles: Consoles;
  readonly network: HallNetwork;
  readonly pieces: Pieces;
  readonly piPins: PiPins;
  readonly rigs: Rigs;
  readonly streams: Streams;
  readonly tables: Tables;
  /** What the code on the wall holds. It opens My page, and lets a stranger in. */
  entrance(): string;
  /** Whether the service looks for boards among the USB ports. */
  readonly discover: boolean;
}

export interface Env {
  Bindings: HttpBindings;
  Variables: {
    host: Host;
    /** Null while the store is being recovered. */
    services: Services | null;
    menu: readonly MenuItem[];
    /** Who was asking when the request came. A stream asks `viewerNow` instead. */
    actor: Viewer;
    /** The browser's secret, once the answer carries it. */
    secret: string | undefined;
    link: Link | undefined;
    /** As `Actor.away`. */
    away: boolean | undefined;
    /** Reads what this write overwrites, if its page named a version. */
    edited: (() => unknown) | undefined;
  };
}

export type RequestContext = Context<Env>;
