import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasRole } from "../common/actor.ts";
import type { Link } from "../store/links.ts";
import { type Adapter, hallAdapters } from "../system/adapters.ts";

export interface Listening {
  readonly address: string;
  readonly port: number;
  /** What `--url` named. A plain one with no port means the service's own. */
  readonly url?: string | undefined;
  /** A proxy or a tunnel on this machine brings the internet to it, at `url`. */
  readonly public?: boolean | undefined;
  /** Holds the adapter that the organiser picked, if any. */
  readonly pickFile?: string;
}

const EVERYWHERE = ["0.0.0.0", "::"];

export function isLoopback(host: string): boolean {
  return /^(localhost|\[?::1\]?|(::ffff:)?127(\.\d+){3})$/.test(host);
}

/** Where players' phones reach the service. Looked up each time, since the Wi-Fi may come up after the service. */
export function hallUrl({ address, port, url, pickFile }: Listening): string {
  if (!url)
    return plainUrl(
      EVERYWHERE.includes(address) ? ((pickedAdapter(pickFile) ?? hallAdapters()[0])?.address ?? "127.0.0.1") : address,
      port,
    );
  return /^https:|:\d+$/.test(url) ? url : `${url}:${port}`;
}

/** Where judges and organisers reach it. One port serves both, so only the scheme differs. */
export function staffUrl(listening: Listening): string {
  const url = new URL(hallUrl(listening));
  return url.protocol === "https:" || isLoopback(url.hostname) ? url.origin : httpsOrigin(url);
}

/** The host and port of a plain address, with HTTPS. */
export function httpsOrigin({ hostname, port }: URL): string {
  return `https://${hostname}:${port || 80}`;
}

/** Where a judge or an organiser reaches it from the machine itself. */
export function localUrl({ address, port }: Listening): string {
  return staffUrl({ address: EVERYWHERE.includes(address) ? "127.0.0.1" : address, port });
}

export function joinUrl(address: string, link: Link): string {
  return `${address}/join/${link.token}`;
}

/** A link to open on another device. */
export function linkUrl(listening: Listening, link: Link): string {
  return joinUrl(hasRole(link.actor, "judge") ? staffUrl(listening) : hallUrl(listening), link);
}

function plainUrl(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** The pick describes this machine and not the event, so it is no part of the store or of a backup. */
export function pickFileIn(dataDir: string): string {
  return join(dataDir, "adapter.json");
}

/** Undefined while it is not connected. It is followed by name when its router gives it another address. */
export function pickedAdapter(pickFile: string | undefined): Adapter | undefined {
  if (!pickFile) return undefined;
  try {
    const picked: Adapter = JSON.parse(readFileSync(pickFile, "utf8"));
    const named = hallAdapters().filter(({ name }) => name === picked.name);
    return named.find(({ address }) => address === picked.address) ?? named[0];
  } catch {
    return undefined;
  }
}

/** The adapters to pick from. There are none when `--url` or `--host` has fixed the address. */
export function pickableAdapters({ address, url }: Listening): Adapter[] {
  return !url && EVERYWHERE.includes(address) ? hallAdapters() : [];
}
