import { seededRandom, shuffled } from "../../common/random.ts";
import type { Seat } from "../../common/seat.ts";
import { broughtToReaders, type Landed, type Lying, scatter, tagsOnRig } from "../pogs.ts";
import type { Phone } from "../robots/phone.ts";
import { take } from "../robots/piles.ts";
import { RobotScreen } from "../robots/screen.ts";
import { namedAt, type PlannedThrow, slamPogs, spotOpens } from "../robots/slam.ts";
import type { SimulatedRig } from "../simulated-rig.ts";
import { SimulatedCamera } from "./camera.ts";
import { pogsInPlay, RIG_TABLE, seatPair } from "./tables.ts";

const FLIP_CHANCE = 0.4;
/** The stack that an empty hand is filmed squaring. */
const SQUARED_POGS = 3;
const STRAYS_LIE_MS = 1500;
/** A pog that is not named, as after a low throw, is taken off the spot after this many looks. */
const LOOKS = 40;
const LOOK_MS = 200;

/** The hands behind the throw panel. */
export class Thrower {
  /** Seeded, so that the same taps on the panel give the same throws. */
  private readonly random = seededRandom(1);
  private moving = new AbortController();
  private queue = Promise.resolve();
  swing: PlannedThrow | null = null;
  landed: readonly Landed[] = [];

  constructor(
    private readonly sensor: SimulatedRig | SimulatedCamera,
    private readonly changed: () => void,
  ) {}

  /** Throws are made one after another, however fast they are asked for. */
  throw(phone: Phone, seat: Seat, swing: PlannedThrow): Promise<void> {
    const thrown = this.queue.then(() => this.make(phone, seat, swing));
    this.queue = thrown.catch(() => {});
    return thrown;
  }

  private async make(phone: Phone, wanted: Seat, swing: PlannedThrow): Promise<void> {
    const { sensor, random } = this;
    this.moving.abort();
    this.moving = new AbortController();
    const screen = await RobotScreen.open(phone, RIG_TABLE);
    const { seat, lying } = await this.stackUp(screen, wanted, swing.family === "reach");
    this.swing = swing;
    this.show([]);
    if (sensor instanceof SimulatedCamera) {
      await sensor.film(screen, seat, swing, lying.length || SQUARED_POGS);
      this.show(scatter(random, lying));
      // A camera reads no pogs, so the players enter the flips.
      const faceUp = lying.flatMap(({ pog, faceUp }) => (faceUp ? pog.mystery : []));
      if (lying.length > 0 && !screen.view.probe?.held) await screen.tap({ type: "flips", faceUp });
      return;
    }
    const landed = await slamPogs(sensor, swing, lying, random);
    this.show(landed);
    // The next throw cuts this short, and so does the end of the demo.
    const until = AbortSignal.any([this.moving.signal, phone.network.signal]);
    this.bring(sensor, phone.until(until), broughtToReaders(sensor.kind, random, landed)).catch(() => {});
  }

  private async bring(rig: SimulatedRig, phone: Phone, moves: readonly (readonly Landed[])[]): Promise<void> {
    const opens = spotOpens(rig);
    const screen = await RobotScreen.open(phone, RIG_TABLE);
    await phone.pause(STRAYS_LIE_MS);
    await screen.watch(opens, LOOKS, LOOK_MS);
    for (const [before, mat] of moves.entries()) {
      if (before > 0) await screen.watch((view) => namedAt(view) >= before, LOOKS, LOOK_MS);
      this.show(mat);
      rig.setTags(tagsOnRig(rig.kind, mat));
    }
  }

  /** Makes the taps that players would make before this throw, and says how its pogs will land. */
  private async stackUp(screen: RobotScreen, wanted: Seat, knock: boolean): Promise<{ seat: Seat; lying: Lying[] }> {
    const { probe } = screen.view;
    const due = probe && !probe.thrown && probe.stack > 0 ? probe : null;
    if (!due) await screen.tidy();
    const { field, dossier } = screen.view.players[wanted];
    if (!due && field + dossier === 0 && !screen.view.winner) {
      await screen.tap({ type: "play", step: { do: "end", winner: wanted } });
      await screen.tidy();
    }
    if (screen.view.winner) {
      await seatPair(screen.phone, RIG_TABLE);
      await screen.look();
    }
    const seat = due?.player ?? wanted;
    if (knock) return { seat, lying: [] };
    if (!due && screen.view.players[seat].dossier < 3) {
      await screen.tap({ type: "play", step: { do: "add", player: seat } });
    }
    const left = await pogsInPlay(screen, seat, this.sensor instanceof SimulatedCamera ? undefined : this.sensor.kind);
    const stack = shuffled(this.random, left).slice(0, due?.stack ?? screen.view.players[seat].dossier);
    const flips = 1 + stack.slice(1).filter(() => this.random() < FLIP_CHANCE).length;
    // Pogs of one Mystery leave play in their set's order, which is how `pogsInPlay` knows them.
    const pogs = stack.flatMap(({ mystery }) => take(left, mystery));
    return { seat, lying: pogs.map((pog, at) => ({ pog, faceUp: at < flips })) };
  }

  private show(landed: readonly Landed[]): void {
    this.landed = landed;
    this.changed();
  }
}
