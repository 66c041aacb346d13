// What a camera tells the service. Its way there and its clock are parameters, so the demo runs it too.
import { type Clock, every } from "../../src/common/clock.ts";
import type { Pixels } from "../../src/rules/sensing/camera/frame.ts";
import type { FilmedThrow } from "../../src/rules/sensing/camera/watcher.ts";
import {
  CAMERA_BEAT_MS,
  type CameraBeat,
  LATEST_THROW_MS,
  type SentThrow,
  STRIP_LIMITS,
} from "../../src/rules/sensing/filming.ts";
import { stripOf } from "./strip.ts";

const RESEND_MS = 250;
/** Frames are worth waiting for longer than a verdict, because a judge may still rule from them. */
const LATEST_FRAMES_MS = 120_000;
const JPEG_QUALITIES = [0.75, 0.5, 0.25];

export interface CameraReply {
  readonly status: number;
  readonly reason?: string;
  readonly wantsFrames?: boolean;
}

export interface SenderNews {
  readonly unreachable: boolean;
  /** Why this is no longer the match's camera. */
  readonly dismissed: string | null;
  /** Why the latest throw did not count. */
  readonly lost: string | null;
}

interface Surroundings {
  readonly clock: Clock;
  /** Posts to one of the match's calls. It rejects when no answer comes. */
  post(call: string, body: object): Promise<CameraReply>;
  jpeg(picture: Pixels, quality: number): Promise<Blob>;
  changed(): void;
}

export class CameraSender {
  news: SenderNews = { unreachable: false, dismissed: null, lost: null };
  #beat: CameraBeat | null = null;
  #stopBeating = (): void => {};

  constructor(private readonly around: Surroundings) {}

  /** Says so at once, and repeats it until something else is said. A hidden page says so once, and falls silent. */
  say(beat: CameraBeat): void {
    if (this.news.dismissed || (beat.state === this.#beat?.state && beat.problem === this.#beat.problem)) return;
    this.#beat = beat;
    this.#stopBeating();
    const send = (): void => void this.#post("heartbeat", beat);
    if (beat.state !== "hidden") this.#stopBeating = every(this.around.clock, CAMERA_BEAT_MS, send);
    send();
  }

  /** The evidence goes first and alone, so that the verdict never waits for pictures. */
  async thrown(id: string, { evidence, replay }: FilmedThrow, agoMs: number): Promise<void> {
    const { clock } = this.around;
    const impactAt = clock.monotonic() - agoMs;
    const slam = (): SentThrow => ({ id, agoMs: Math.round(clock.monotonic() - impactAt), evidence });
    const reply = await this.#insist("throws", slam, impactAt + LATEST_THROW_MS);
    this.#learn({
      lost: reply?.status === 200 ? null : (reply?.reason ?? "The service could not be reached in time."),
    });
    const strip = reply?.wantsFrames && stripOf(replay);
    if (!strip) return;
    for (const quality of JPEG_QUALITIES) {
      const jpeg = await this.around.jpeg(strip.picture, quality);
      if (jpeg.size > STRIP_LIMITS.kilobytes * 1000) continue;
      const form = new FormData();
      form.set("about", JSON.stringify(strip.about));
      form.set("strip", jpeg, "strip.jpg");
      await this.#insist(`throws/${id}/frames`, () => form, impactAt + LATEST_FRAMES_MS);
      return;
    }
  }

  async #insist(call: string, body: () => object, until: number): Promise<CameraReply | null> {
    const { clock } = this.around;
    while (!this.news.dismissed && clock.monotonic() < until) {
      const reply = await this.#post(call, body());
      if (reply) return reply;
      await new Promise<void>((resolve) => clock.after(RESEND_MS, resolve));
    }
    return null;
  }

  /** Null if it is worth sending again. */
  async #post(call: string, body: object): Promise<CameraReply | null> {
    const reply = await this.around.post(call, body).catch(() => null);
    const answer = reply && reply.status < 500 ? reply : null;
    this.#learn({ unreachable: !answer });
    if (answer && [401, 403, 404].includes(answer.status)) {
      this.#stopBeating();
      this.#learn({ dismissed: answer.reason ?? "This is no longer the table's camera." });
    }
    return answer;
  }

  #learn(news: Partial<SenderNews>): void {
    this.news = { ...this.news, ...news };
    this.around.changed();
  }
}

/** A `post` for a match's camera. A page's cookie goes along by itself, and a program gives its own in `headers`. */
export function cameraCalls(origin: string, match: string, headers: object = {}): Surroundings["post"] {
  return async (call, body) => {
    const isForm = body instanceof FormData;
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), isForm ? 20_000 : 2000);
    try {
      const response = await fetch(`${origin}/api/camera/${match}/${call}`, {
        method: "POST",
        headers: { ...headers, accept: "application/json", ...(!isForm && { "content-type": "application/json" }) },
        body: isForm ? body : JSON.stringify(body),
        // The last heartbeat is sent as the page is hidden.
        keepalive: call === "heartbeat",
        signal: stop.signal,
      });
      return { ...((await response.json()) as object), status: response.status };
    } finally {
      clearTimeout(timer);
    }
  };
}
