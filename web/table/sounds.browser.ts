// Sounds each new verdict and a Full Investigation, which the screen also shows. The announcements chime for the clock.
const TUNES: Record<string, readonly number[]> = {
  legal: [660, 990],
  low: [220, 165, 110],
  unclear: [440, 440],
  "no-reading": [330],
  "full-investigation": [392, 494, 587, 784, 587, 784, 988],
};
const NOTE_S = 0.14;
const SETTING = "truthtable-sound";
let audio: AudioContext | undefined;
let on = localStorage.getItem(SETTING) !== null;
let heard = cue();

function cue(): string | undefined {
  return document.querySelector<HTMLElement>("[data-cue]")?.dataset.cue;
}

function sound(tune = ""): void {
  if (!on || audio?.state !== "running") return;
  for (const [at, hertz] of (TUNES[tune] ?? []).entries()) {
    const note = new OscillatorNode(audio, { frequency: hertz, type: "triangle" });
    note.connect(audio.destination);
    note.start(audio.currentTime + at * NOTE_S);
    note.stop(audio.currentTime + (at + 0.8) * NOTE_S);
  }
}

function label(): void {
  const text = on ? "Turn sound off" : "Turn sound on";
  for (const button of document.querySelectorAll(".sound")) if (button.textContent !== text) button.textContent = text;
}

/** A browser stays mute until it is touched. An iPhone's ringer switch also mutes all but "playback". */
async function followSetting(): Promise<void> {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = on ? "playback" : "auto";
  if (on) audio ??= new AudioContext();
  await (on ? audio?.resume() : audio?.suspend());
}

document.addEventListener("click", async ({ target }) => {
  if (!(target as Element).matches(".sound")) return on && followSetting();
  on = !on;
  if (on) localStorage.setItem(SETTING, "on");
  else localStorage.removeItem(SETTING);
  await followSetting();
  label();
  sound("legal");
});

document.addEventListener("live:redrawn", () => {
  const now = cue();
  label();
  if (!now || now === heard) return;
  heard = now;
  sound(now.split(" ").at(-1));
});

label();
