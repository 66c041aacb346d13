import { NODE_FLAGS } from "../../../src/cli/pi/setup.ts";
import { launch } from "../../support/cli.ts";

/** With the memory settings that the installed service has. */
export function launchAsInstalled(args: string[], env = {}) {
  return launch(args, { MALLOC_ARENA_MAX: "1", ...env }, ["sh", "-c", `exec "$0" ${NODE_FLAGS.join(" ")} "$@"`]);
}
