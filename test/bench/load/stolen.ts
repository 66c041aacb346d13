import { readFileSync } from "node:fs";
import { report } from "../report.ts";

/** The ticks in which this machine has had work to do, and those of them that its host gave to other machines. */
function ticks() {
  const fields = readFileSync("/proc/stat", "utf8").split(/\s+/, 9).map(Number);
  const [, user, nice, system, , , hard, soft, stolen] = fields;
  return { wanted: user + nice + system + hard + soft + stolen, stolen };
}

const start = ticks();

/** A virtual machine that looks idle may still be kept waiting, and then its slowest times say little. */
export function reportStolenTime() {
  const { wanted, stolen } = ticks();
  report("Processor time that the host took away", (100 * (stolen - start.stolen)) / (wanted - start.wanted), "%");
}
