import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../common/input.ts";
import { packageFile } from "../../system/package-files.ts";
import { SERVICE_DATA } from "./listening.ts";
import { type AskedFor, type Serving, servingAfter, servingIn } from "./serving.ts";
import { type InstallStep, installSteps, SERVICE_FILE, uninstallSteps } from "./setup.ts";

export interface Target {
  readonly dryRun?: boolean;
  /** The folder that stands for `/`. */
  readonly root: string;
}

const NEEDS = {
  router: [["usr/sbin/dnsmasq", "dnsmasq-base"]],
  hotspot: [
    ["usr/sbin/dnsmasq", "dnsmasq-base"],
    ["usr/bin/nmcli", "network-manager"],
  ],
} as const;

/** The service is started before the hotspot, so a failure can leave it offering a network that is not there. */
const NO_HOTSPOT =
  " The wall and the codes may already point to the hotspot. To do without it, run: sudo truthtable install --home";

export function install(target: Target, asked: AskedFor): void {
  const before = installed(target);
  const serving = servingAfter(before, asked);
  const { hall } = serving;
  for (const [path, name] of hall && !target.dryRun ? NEEDS[hall.kind] : []) {
    if (!existsSync(join(target.root, path))) throw new InputError(`this needs ${name}. Run: sudo apt install ${name}`);
  }
  const machine = {
    node: process.execPath,
    packageRoot: packageFile("."),
    users: namesIn(join(target.root, "etc/passwd")),
    groups: namesIn(join(target.root, "etc/group")),
  };
  const done = "truthtable is running, and starts with the machine. For the organiser's link: sudo truthtable link";
  const steps = installSteps(machine, serving, before);
  if (hall?.kind !== "hotspot") {
    carryOut(steps, target, done);
    return;
  }
  const madeUp = target.dryRun && asked.wifiPassword === undefined && before?.hall?.kind !== "hotspot";
  const note = madeUp ? " (an example: a real run makes another, unless you give --wifi-password)" : "";
  // Said first, because the last step may end the SSH session.
  console.log(`Wi-Fi: ${hall.wifi.name}\nPassword: ${hall.wifi.password}${note}\n`);
  carryOut(steps, target, done, NO_HOTSPOT);
}

export function uninstall(target: Target): void {
  const steps = uninstallSteps(installed(target));
  carryOut(steps, target, `The service is removed. Its events are still in ${SERVICE_DATA}.`);
}

function installed({ root }: Target): Serving | undefined {
  const unitFile = join(root, SERVICE_FILE);
  return existsSync(unitFile) ? servingIn(readFileSync(unitFile, "utf8")) : undefined;
}

function namesIn(path: string): string[] {
  return existsSync(path) ? (readFileSync(path, "utf8").match(/^[^:\n]+/gm) ?? []) : [];
}

function carryOut(steps: readonly InstallStep[], { dryRun, root }: Target, done: string, ifFailed = ""): void {
  if (!dryRun && !existsSync(join(root, "run/systemd/system"))) {
    throw new InputError("this machine does not run systemd. Use `truthtable serve`, or --dry-run to see the files.");
  }
  if (!dryRun && root === "/" && process.getuid?.() !== 0) {
    throw new InputError("this changes the system, so run it with sudo. --dry-run shows what it would do.");
  }
  for (const step of steps) {
    console.log(describe(step));
    if (!dryRun) take(step, root, ifFailed);
    else if ("write" in step) console.log(`\n${step.text}`);
  }
  console.log(`\n${dryRun ? "That was a dry run: nothing was changed." : done}`);
}

function describe(step: InstallStep): string {
  if ("run" in step) return `==> run ${step.run.join(" ")}`;
  return "write" in step ? `==> write ${step.write}` : `==> remove ${step.remove}`;
}

function take(step: InstallStep, root: string, ifFailed: string): void {
  if ("remove" in step) {
    rmSync(join(root, step.remove), { force: true, recursive: true });
  } else if ("write" in step) {
    mkdirSync(dirname(join(root, step.write)), { recursive: true });
    writeFileSync(join(root, step.write), step.text, { mode: step.mode ?? 0o644, flush: true });
  } else {
    const [program, ...args] = step.run;
    const { status, error } = spawnSync(program, args, { stdio: "inherit" });
    if (status === 0) return;
    const hint = args[0] === "restart" ? "`journalctl -u truthtable -n 20` says why." : "It is safe to try again.";
    throw new InputError(`\`${step.run.join(" ")}\` ${error ? "could not be started" : "failed"}. ${hint}${ifFailed}`);
  }
}
