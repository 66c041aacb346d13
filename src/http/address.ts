import { networkInterfaces } from "node:os";
import { hasRole } from "../common/actor.ts";
import type { Link } from "../store/links.ts";

export interface Listening {
  readonly address: string;
  readonly port: number;
  /** What `--url` named. A plain one with no port means the service's own. */
  readonly url?: string | undefined;
}

const EVERYWHERE = ["0.0.0.0", "::"];

export function isLoopback(host: string): boolean {
  return /^(localhost|\[?::1\]?|(::ffff:)?127(\.\d+){3})$/.test(host);
}

/** Where players' phones reach the service. Looked up each time, since the Wi-Fi may come up after the service. */
export function hallUrl({ address, port, url }: Listening): string {
  if (!url) return plainUrl(EVERYWHERE.includes(address) ? hallAddress() : address, port);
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

function hallAddress(): string {
  const found = Object.entries(networkInterfaces()).flatMap(([name, addresses = []]) =>
    addresses.filter((one) => one.family === "IPv4" && !one.internal).map(({ address }) => ({ name, address })),
  );
  return (found.find(({ name }) => name.startsWith("wl")) ?? found[0])?.address ?? "127.0.0.1";
}
