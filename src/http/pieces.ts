// Some proxies pass nothing on until a reply has ended. Behind one, a stream is sent as a chain of short replies.
import { randomUUID } from "node:crypto";
import { Writable } from "node:stream";
import type { Clock } from "../common/clock.ts";
import type { RequestContext } from "./context.ts";
import type { Screen } from "./router.ts";

/** After this long a page gives up, and opens a new stream. */
const ASK_AGAIN_WITHIN_MS = 5000;
const NEXT_PIECE = "/api/live";

/** Gathers a stream's messages between two requests. */
export class Unsent extends Writable {
  readonly messages: Buffer[] = [];

  override _write(message: Buffer, _: string, done: () => void): void {
    this.messages.push(message);
    this.emit("message");
    done();
  }

  /** Heartbeats keep this wait short. */
  async filledOrClosed(): Promise<void> {
    if (this.messages.length > 0 || !this.writable) return;
    await new Promise<void>((resolve) => {
      const wake = (): void => resolve(void this.off("message", wake).off("close", wake));
      this.on("message", wake).on("close", wake);
    });
  }
}

/** Each piece ends with the address of the next, which works once. A page that loses a piece opens a new stream. */
export class Pieces {
  readonly #awaited = new Map<string, Unsent>();

  constructor(private readonly clock: Clock) {}

  send(c: RequestContext, unsent: Unsent | undefined): Response {
    const messages = unsent?.messages.splice(0) ?? [];
    if (unsent?.writable) {
      const token = randomUUID();
      this.#awaited.set(token, unsent);
      this.clock.after(ASK_AGAIN_WITHIN_MS, () => this.#awaited.delete(token) && unsent.destroy());
      messages.push(Buffer.from(`event: more\ndata: ${NEXT_PIECE}/${token}\n\n`));
    }
    const piece = Buffer.concat(messages);
    // With its length known, only a long piece is compressed.
    return c.body(piece, 200, { "content-type": "text/event-stream", "content-length": String(piece.length) });
  }

  async sendNext(c: RequestContext, token: string): Promise<Response> {
    const unsent = this.#awaited.get(token);
    this.#awaited.delete(token);
    await unsent?.filledOrClosed();
    return this.send(c, unsent);
  }
}

export const pieceCalls: Screen = {
  routes(router, { pieces }) {
    router.get(`${NEXT_PIECE}/:token`, "public", (c) => pieces.sendNext(c, c.req.param("token")));
  },
};
