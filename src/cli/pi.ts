import { type Command, Option } from "commander";
import type { Target } from "./pi/install.ts";
import { SERVICE_DATA } from "./pi/listening.ts";
import { useServiceFolder } from "./pi/service-folder.ts";
import type { AskedFor } from "./pi/serving.ts";
import { SERVICE_FILE } from "./pi/setup.ts";
import {
  addCommand,
  DEFAULT_PORT,
  dataOption,
  jsonOption,
  print,
  publicOption,
  urlOption,
  wholeNumber,
} from "./shared.ts";

export function addPiCommands(program: Command): void {
  program.hook("preAction", (_, command) => {
    process.once("exit", useServiceFolder(command, { unitFile: SERVICE_FILE, dataDir: SERVICE_DATA }));
  });

  addCommand(
    program,
    "flash [port]",
    "write the firmware to a rig, keeping its table and calibration",
    "flash /dev/ttyACM0",
  )
    .option("--starter", "write the starter rig's firmware, to an Uno or Nano")
    .action(async (port: string | undefined, { starter = false }: { starter?: boolean }) => {
      const { flash } = await import("./pi/flash.ts");
      await flash(port, starter);
    });

  changesSystem(
    addCommand(program, "install", "run truthtable as a service from boot (needs sudo)", "install --dry-run"),
  )
    .option("--port <n>", `the port to serve on (default: as installed, or ${DEFAULT_PORT})`, wholeNumber(1024, 65535))
    .option(
      "--rig <port-or-url>",
      "a rig to use, as in serve (default: as installed)",
      (rig: string, rigs: string[] = []) => [...rigs, rig],
    )
    .addOption(urlOption())
    .addOption(publicOption())
    .option("--no-url", "go back to the address that the service finds for itself, and undo --public")
    .addOption(new Option("--hotspot", "make the hall's Wi-Fi with the Pi's own radio").conflicts(["router", "home"]))
    .option("--wifi-name <name>", "the hotspot's name (default: as installed, or truthtable)")
    .option("--wifi-password <password>", "the hotspot's password (default: as installed, or a new one)")
    .addOption(new Option("--router", "be the DNS for a router that has no internet").conflicts("home"))
    .option("--home", "undo --hotspot or --router")
    .action(async (options: Target & AskedFor) => {
      const { install } = await import("./pi/install.ts");
      await install(options, options);
    });

  changesSystem(
    addCommand(program, "uninstall", "remove the service and keep its data (needs sudo)", "uninstall --dry-run"),
  ).action(async (target: Target) => {
    const { uninstall } = await import("./pi/install.ts");
    await uninstall(target);
  });

  addCommand(program, "link", "print a new organiser link and QR code for the running service", "link")
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(async ({ data, json }: { data: string; json?: boolean }) => {
      const { organiserLink, terminalQr } = await import("./pi/link.ts");
      const link = organiserLink(data, "create");
      const here = link.localUrl === link.url ? "" : `\nOn this machine: ${link.localUrl}`;
      print(json, link, () => `${terminalQr(link.url)}\nOrganiser: ${link.url}${here}`);
    });
}

function changesSystem(command: Command): Command {
  return command
    .option("--dry-run", "print the files and commands, and change nothing")
    .addOption(new Option("--root <dir>", "for tests: where files go; commands still run").default("/").hideHelp());
}
