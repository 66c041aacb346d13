// The camera's trial, which needs nothing of the service. This and all that it imports are sent as one file.
import "../table/older-safari.browser.ts";
import { render } from "hono/jsx/dom";
import { jsx } from "hono/jsx/dom/jsx-runtime";
import type { Frame } from "../../src/rules/sensing/camera/frame.ts";
import { judgeFilm } from "../../src/rules/sensing/camera/judge.ts";
import { unbounded } from "../../src/rules/sensing/judge.ts";
import type { Reading } from "../../src/rules/sensing/reading.ts";
import { TRIAL_STEPS } from "../../src/rules/sensing/trial.ts";
import { scoreTrial } from "../../src/views/trial.ts";
import { ClipRecorder } from "./clip.ts";
import { CameraTrial, TRIAL_STACK_MM, type TrialAction } from "./trial.tsx";
import { discardClips, exportTrial, type KeptTrial, keepClip, keepTrial, keptTrial } from "./trial-store.browser.ts";
import { elementWithId, Viewfinder } from "./viewfinder.browser.ts";

const DOUBLE_TAP_MS = 500;
const MISSED = unbounded("no-reading", "The camera missed it.", false);
const NEW_TRIAL: KeptTrial = { lineMm: Number(elementWithId("camera").dataset.lineMm), throws: [] };

const recorder = new ClipRecorder();
let kept = keptTrial() ?? NEW_TRIAL;
let screen = { running: false, ready: false, busy: false, note: null as string | null };
/** Clips are written one after another, so an undone throw's clip cannot overwrite the next one. */
let storing = Promise.resolve();
let tappedAt = -Infinity;

function draw(change: Partial<typeof screen> = {}): void {
  screen = { ...screen, ...change };
  render(jsx(CameraTrial, { ...screen, trial: scoreTrial(kept.lineMm, kept.throws) }), elementWithId("trial"));
}

function keep(throws: KeptTrial["throws"], index: number, clip: readonly Frame[] | null): void {
  kept = { ...kept, throws };
  keepTrial(kept);
  draw({ note: null });
  storing = storing
    .then(() => keepClip(index, clip))
    .catch(() => draw({ note: `Throw ${index + 1} counts, but this browser has no room for its clip.` }));
}

function count(reading: Reading, clip: readonly Frame[] | null): void {
  const step = TRIAL_STEPS[kept.throws.length];
  if (step) keep([...kept.throws, { ...step, reading }], kept.throws.length, clip);
}

const ACTIONS: Record<TrialAction, () => void | Promise<void>> = {
  start: () => draw({ running: true }),
  pause: () => draw({ running: false }),
  missed: () => count(MISSED, null),
  "take-back": () => keep(kept.throws.slice(0, -1), kept.throws.length - 1, null),
  discard() {
    if (!confirm("Discard this trial's throws and clips?")) return;
    kept = NEW_TRIAL;
    keepTrial(null);
    storing = storing.then(discardClips);
    draw({ note: null });
  },
  async export() {
    draw({ running: false, busy: true });
    try {
      await storing;
      const zip = await exportTrial(kept, (number) =>
        draw({ note: `Packing clip ${number} of ${kept.throws.length}…` }),
      );
      Object.assign(document.createElement("a"), {
        href: URL.createObjectURL(zip),
        download: "camera-trial.zip",
      }).click();
      draw({ busy: false, note: null });
    } catch {
      draw({ busy: false, note: "The clips could not be packed. Make room on this device, and try again." });
    }
  },
};

elementWithId("trial").addEventListener("click", ({ target, timeStamp }) => {
  const does = (target as HTMLElement).dataset.does as TrialAction | undefined;
  if (!does || timeStamp - tappedAt < DOUBLE_TAP_MS) return;
  tappedAt = timeStamp;
  void ACTIONS[does]();
});

draw();
new Viewfinder({
  changed({ state }) {
    if (screen.ready !== (state === "ready")) draw({ ready: state === "ready" });
  },
  saw: (frame, { empty }) => recorder.add(frame, empty),
  thrown({ evidence }) {
    if (screen.running) count(judgeFilm(evidence, TRIAL_STACK_MM, kept.lineMm), recorder.clip());
  },
}).start();
