import type { Seat } from "../../common/seat.ts";
import type { Catalogue } from "../../rules/game/catalogue.ts";
import { faceUpPogs, flipsOf, ownerOf, stillGone } from "../../rules/sensing/pogs/flips.ts";
import type { Pog, Registry } from "../../rules/sensing/pogs/registry.ts";
import { NO_READS, outline, type Sweep, withSweep } from "../../rules/sensing/pogs/settling.ts";
import type { Flips, Struck } from "../../rules/sensing/table-rigs.ts";
import type { RigRecord } from "../rigs/record.ts";

/** A rig's tag reads from a slam until Done, and the pogs that it has seen leave this game. None of it is stored. */
export class TagReads {
  #state: "idle" | "reading" | "cut-off" = "idle";
  #reads = NO_READS;
  #leaving: { readonly game: string; readonly pogs: readonly Pog[] } | null = null;

  /** `cut-off`: the rig dropped out during this Probe, and reads again at the next. */
  get state(): "idle" | "reading" | "cut-off" {
    return this.#state;
  }

  /** Both tags of a pog have answered, at some time since the readers were last tuned. */
  get tooStrong(): boolean {
    return this.#reads.tooStrong;
  }

  retuned(): void {
    this.#reads = { ...this.#reads, tooStrong: false };
  }

  /** Readers are trusted to wake one tag only once they have been tuned, and passed. */
  start(rig: RigRecord): void {
    this.#state = "reading";
    this.#reads = {
      ...NO_READS,
      tooStrong: this.tooStrong,
      untuned: !rig.calibration?.tuned || rig.calibration.failed.readers,
    };
  }

  cutOff(): void {
    if (this.#state === "reading") this.#state = "cut-off";
  }

  stop(rig: RigRecord, confirmed?: Struck): void {
    if (confirmed) {
      const set = rig.sets[confirmed.seat];
      const earlier = stillGone(this.#seenLeaving(confirmed.game), set, confirmed.gone);
      const pogs = [...earlier, ...faceUpPogs(this.#reads, set)];
      this.#leaving = { game: confirmed.game, pogs: [...new Set(pogs)] };
    }
    this.#state = "idle";
    this.#reads = { ...NO_READS, tooStrong: this.tooStrong };
  }

  /** Whether the sweep may have changed what the table shows. */
  take(sweep: Sweep, rig: RigRecord, registry: Registry): boolean {
    if (this.#state !== "reading") return false;
    const before = this.#reads;
    this.#reads = withSweep(before, sweep, registry, rig.tray);
    return outline(before) !== outline(this.#reads);
  }

  flips(struck: Struck, { sets }: RigRecord, registry: Registry, catalogue: Catalogue): Flips {
    return flipsOf(this.#reads, struck, { registry, catalogue, sets, seenLeaving: this.#seenLeaving(struck.game) });
  }

  owner(rig: RigRecord): Seat | null {
    return ownerOf(this.#reads, rig.sets);
  }

  #seenLeaving(game: string): readonly Pog[] {
    return this.#leaving?.game === game ? this.#leaving.pogs : [];
  }
}
