import type { Writable } from "node:stream";
import { constants, deflateRawSync, gzipSync } from "node:zlib";
import { type Clock, every } from "../common/clock.ts";
import type { Changed, Changes } from "../event/changes.ts";
import { SLICE_MS } from "./slices.ts";

export interface Feed {
  /** Pages with one key get the same bytes, drawn once. */
  readonly key: string;
  /** The events that show the change, if any. For null, they show the whole page. */
  draw(changed: Changed | null): string;
  /** The events for what those drawings left out because it is out of sight. */
  drawHidden(): string;
  /** The next drawing must not count on what browsers already show. */
  forget(): void;
}

interface Client {
  readonly browser: string | undefined;
  readonly link: number | undefined;
  readonly gzip: boolean;
  /** Written to directly: the adapter's own piping of a web stream keeps a promise for every message ever sent. */
  readonly out: Writable;
}

interface Channel {
  readonly feed: Feed;
  readonly clients: Set<Client>;
  /** Tables and judges are drawn before the public's pages. */
  readonly urgent: boolean;
  /** What has changed since it was drawn. */
  due?: Changed | undefined;
}

const HEARTBEAT_MS = 2000;
const HEARTBEAT = encoded("event: heartbeat\ndata:\n\n");
const GZIP_HEADER = gzipSync("").subarray(0, 10);
const MAX_UNREAD_BYTES = 1 << 20;
const MAX_CLIENTS = 2000;
// Plain HTTP gives a browser six connections. Tabs past this get one picture a request, so taps always get through.
const STREAMS_PER_BROWSER = 4;

/** Server-sent events. A stream opens with the whole page, so reconnecting is all that catching up takes. */
export class Streams {
  readonly #channels = new Map<string, Channel>();
  /** The channels that are due, longest wait first. */
  #waiting: Channel[] = [];
  #nextSlice: NodeJS.Immediate | undefined;
  readonly #stops: (() => void)[];
  readonly #clock: Clock;
  readonly #onError: (error: unknown) => void;

  constructor(changes: Changes, clock: Clock, onError: (error: unknown) => void) {
    this.#clock = clock;
    this.#onError = onError;
    this.#stops = [
      changes.listen((changed) => this.#push(changed)),
      every(clock, HEARTBEAT_MS, () => {
        for (const channel of this.#channels.values()) this.#send(channel, HEARTBEAT);
      }),
    ];
  }

  get size(): number {
    return this.#clients().length;
  }

  open(feed: Feed, whole: string, client: Client): void {
    const { out, gzip, browser } = client;
    if (out.destroyed) return;
    const first = encoded(whole);
    const others = this.#clients();
    const tabs = others.filter((other) => browser !== undefined && other.browser === browser).length;
    if (tabs >= STREAMS_PER_BROWSER || others.length >= MAX_CLIENTS) {
      out.end(gzip ? gzipSync(first(false)) : first(false));
      return;
    }
    out.write(gzip ? Buffer.concat([GZIP_HEADER, first(true)]) : first(false));
    const shared = this.#channels.get(feed.key);
    // The newcomer may have been drawn a change that the others have yet to get, so all get the next in full.
    shared?.feed.forget();
    const channel = shared ?? { feed, clients: new Set(), urgent: client.link !== undefined };
    this.#channels.set(feed.key, channel);
    channel.clients.add(client);
    out.once("close", () => this.#remove(channel, client));
  }

  cutLink(link: number): void {
    this.#cut((client) => client.link === link);
  }

  close(): void {
    for (const stop of this.#stops) stop();
    this.#cut(() => true);
  }

  #clients(): Client[] {
    return [...this.#channels.values()].flatMap((channel) => [...channel.clients]);
  }

  #push(changed: Changed): void {
    for (const channel of this.#channels.values()) {
      if (!channel.due) this.#waiting.push(channel);
      channel.due = channel.due ? new Set([...channel.due, ...changed]) : changed;
    }
    this.#drawSlice();
  }

  /** One result can change every player's page, and taps must not wait for them all. */
  #drawSlice(): void {
    const end = this.#clock.monotonic() + SLICE_MS;
    clearImmediate(this.#nextSlice);
    for (const urgent of [true, false]) {
      for (const channel of this.#waiting) {
        const { due } = channel;
        if (!due || channel.urgent !== urgent || this.#clock.monotonic() > end) continue;
        channel.due = undefined;
        this.#draw(channel, (feed) => feed.draw(due));
      }
    }
    this.#waiting = this.#waiting.filter(({ due }) => due);
    this.#nextSlice = setImmediate(() => (this.#waiting.length > 0 ? this.#drawSlice() : this.#finishSlice()));
  }

  /** What is out of sight comes last, after any throw or tap that has arrived meanwhile. */
  #finishSlice(): void {
    const end = this.#clock.monotonic() + SLICE_MS;
    for (const channel of this.#channels.values()) {
      if (this.#clock.monotonic() > end) {
        this.#nextSlice = setImmediate(() => this.#finishSlice());
        return;
      }
      this.#draw(channel, (feed) => feed.drawHidden());
    }
  }

  #draw(channel: Channel, draw: (feed: Feed) => string): void {
    try {
      const events = draw(channel.feed);
      if (events) this.#send(channel, encoded(events));
    } catch (error) {
      this.#onError(error);
      this.#cut((client) => channel.clients.has(client));
    }
  }

  #send(channel: Channel, bytes: Encoded): void {
    for (const client of channel.clients) {
      if (client.out.writableLength >= MAX_UNREAD_BYTES) {
        this.#cut((other) => other === client);
        continue;
      }
      // A response otherwise holds its bytes until the next tick, and a table would wait for the standings to be drawn.
      client.out.cork();
      client.out.write(bytes(client.gzip));
      client.out.uncork();
    }
  }

  #cut(matches: (client: Client) => boolean): void {
    for (const channel of this.#channels.values()) {
      for (const client of [...channel.clients].filter(matches)) {
        this.#remove(channel, client);
        client.out.destroy();
      }
    }
  }

  #remove(channel: Channel, client: Client): void {
    if (!channel.clients.delete(client) || channel.clients.size > 0) return;
    this.#channels.delete(channel.feed.key);
    channel.due = undefined;
  }
}

type Encoded = (gzip: boolean) => Buffer;

/** Each message is deflated by itself, so one copy fits into every client's gzip stream, whenever it began. */
function encoded(events: string): Encoded {
  const plain = Buffer.from(events);
  let deflated: Buffer | undefined;
  return (gzip) => {
    if (!gzip) return plain;
    deflated ??= deflateRawSync(plain, {
      level: 1,
      memLevel: 6,
      windowBits: 14,
      chunkSize: 4096,
      finishFlush: constants.Z_SYNC_FLUSH,
    });
    return deflated;
  };
}
