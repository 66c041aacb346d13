import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { installSteps } from "../../src/cli/pi/setup.ts";
import { findBoards } from "../../src/devices/usb-boards.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { CLI, truthtable } from "../support/cli.ts";
import { program } from "../support/needs.ts";
import { scratchDir } from "../support/scratch.ts";
import { fakeCommands } from "./fake-commands.ts";

const ANALYZE = program("systemd-analyze");
const UNITS = "etc/systemd/system";

/** A scratch root, and a PATH on which no real system command can be found. */
function aPi(behaviour = {}) {
  const root = scratchDir();
  for (const folder of ["run/systemd/system", "etc", "var/lib/truthtable", "usr/sbin/dnsmasq", "usr/bin/nmcli"])
    mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, "etc/passwd"), "root:x:0:0::/root:/bin/sh\n");
  writeFileSync(join(root, "etc/group"), "dialout:x:20:\ngpio:x:997:\n");
  const { PATH, calls } = fakeCommands({
    useradd: "",
    usermod: "",
    systemctl: "",
    udevadm: "",
    nmcli: "",
    ...behaviour,
  });
  return {
    root,
    calls,
    run: (...args: string[]) => truthtable([...args, "--root", root], { PATH }),
    read: (path: string) => readFileSync(join(root, path), "utf8"),
    files: () =>
      readdirSync(root, { recursive: true })
        .filter((path) => statSync(join(root, path)).isFile())
        .sort(),
  };
}

test("a dry run prints the very files that install writes, and changes nothing", async () => {
  const pi = aPi();
  const before = pi.files();
  const dry = await pi.run("install", "--dry-run");
  expect([dry.code, pi.files(), pi.calls()]).toEqual([0, before, []]);

  await pi.run("install");
  const written = pi.files().filter((path) => !before.includes(path));
  expect(written).toHaveLength(4);
  for (const path of written) expect(dry.stdout).toContain(`==> write /${path}\n\n${pi.read(path)}`);
});

test("install makes the user, and starts the service with the options given", async () => {
  const pi = aPi();
  const { code } = await pi.run("install", "--port", "8123", "--rig", "tls://far-rig:4001");

  expect(code).toBe(0);
  expect(pi.read(`${UNITS}/truthtable.service`)).toContain(
    `${CLI} serve --data /var/lib/truthtable --port 8123 --rig tls://far-rig:4001\n`,
  );
  expect(pi.calls()).toEqual([
    "useradd --system --user-group --home-dir /var/lib/truthtable --shell /usr/sbin/nologin truthtable",
    "usermod --append --groups dialout truthtable",
    "usermod --append --groups gpio truthtable",
    "systemctl daemon-reload",
    "udevadm control --reload",
    "udevadm trigger --subsystem-match=tty",
    "systemctl enable truthtable.service",
    "systemctl restart truthtable.service",
  ]);
});

test("installing again, on a machine with no gpio group, neither adds the user nor names that group", async () => {
  const pi = aPi();
  appendFileSync(join(pi.root, "etc/passwd"), "truthtable:x:999:999::/var/lib/truthtable:/usr/sbin/nologin\n");
  writeFileSync(join(pi.root, "etc/group"), "dialout:x:20:\n");

  expect((await pi.run("install")).code).toBe(0);
  expect(pi.calls().filter((call) => call.startsWith("user"))).toEqual([
    "usermod --append --groups dialout truthtable",
  ]);
});

test("installing again keeps each option that is left out, and uninstalling forgets them", async () => {
  const pi = aPi();
  const options = async (...args: string[]) => {
    await pi.run("install", ...args);
    return / --port .*/.exec(pi.read(`${UNITS}/truthtable.service`))[0];
  };
  const first = await options("--port", "8123", "--rig", "tls://far-rig:4001", "--rig", "/dev/my rig");

  expect([first, await options()]).toEqual(Array(2).fill(' --port 8123 --rig tls://far-rig:4001 --rig "/dev/my rig"'));
  expect(await options("--rig", "tls://other:4001")).toBe(" --port 8123 --rig tls://other:4001");
  await pi.run("uninstall");
  expect(await options()).toBe(" --port 8080");
});

test("a public service stays public through an upgrade, and never shares a machine with a hotspot", async () => {
  const pi = aPi();
  const after = async (...args) => {
    const { code, stderr } = await pi.run("install", ...args);
    return code === 0 ? /--port 8080(.*)/.exec(pi.read(`${UNITS}/truthtable.service`))[1] : stderr;
  };
  expect(await after("--public")).toContain("--url https");
  await after("--public", "--url", "https://truth.example.org");
  expect(await after()).toBe(" --url https://truth.example.org --public");
  expect(await after("--hotspot")).toContain("choose --public or");
  expect(await after("--no-url")).toBe("");
});

test("a hotspot gets a password that lasts through upgrades, and --home takes all of it away", async () => {
  const pi = aPi();
  const profile = "etc/NetworkManager/system-connections/truthtable.nmconnection";
  await pi.run("install");
  const [atHome, unitAtHome] = [pi.files(), pi.read(`${UNITS}/truthtable.service`)];
  const [, password] = /^Password: (\w{12})$/m.exec(
    (await pi.run("install", "--hotspot", "--wifi-name", "-X Files")).stdout,
  );
  await pi.run("install", "--port", "8123");

  expect(pi.read(`${UNITS}/truthtable.service`)).toContain(
    `--url http://10.42.0.1:8123 --check-port 80 "--wifi-name=-X Files" --wifi-password=${password}\n`,
  );
  expect([pi.read(profile), statSync(join(pi.root, profile)).mode & 0o777]).toEqual([
    expect.stringContaining(`psk=${password}\n`),
    0o600,
  ]);
  expect(pi.calls().at(-1)).toBe("nmcli connection up truthtable ifname wlan0");
  await pi.run("install", "--home", "--port", "8080");
  expect([pi.files(), pi.read(`${UNITS}/truthtable.service`)]).toEqual([atHome, unitAtHome]);
});

test.each([
  [["--hotspot", "--wifi-password", "short"], "8 to 63"],
  [["--hotspot", "--wifi-password", ""], "needs a password"],
  [["--hotspot", "--wifi-password", "100%secret"], "a service file cannot"],
  [["--wifi-name", "Hall"], "go with --hotspot"],
  [["--router"], "sudo apt install dnsmasq-base"],
])("install %j is refused before anything changes", async (args, reason) => {
  const pi = aPi();
  if (args[0] === "--router") rmSync(join(pi.root, "usr"), { recursive: true });
  const before = pi.files();

  expect((await pi.run("install", ...args)).stderr).toContain(reason);
  expect([pi.files(), pi.calls()]).toEqual([before, []]);
});

test("uninstall removes what install wrote, keeps the data, and can be repeated", async () => {
  const pi = aPi();
  writeFileSync(join(pi.root, "var/lib/truthtable/truthtable.sqlite"), "an event");
  const before = pi.files();
  await pi.run("install");
  const codes = [(await pi.run("uninstall")).code, (await pi.run("uninstall")).code];

  expect([codes, pi.files()]).toEqual([[0, 0], before]);
  expect(pi.calls().filter((call) => call.includes("disable"))).toEqual(["systemctl disable --now truthtable.service"]);
});

test("a service that fails to start is reported, with where to look", async () => {
  const { code, stdout, stderr } = await aPi({ systemctl: '[ "$1" != restart ]' }).run("install");

  expect([code, stderr]).toEqual([2, expect.stringContaining("journalctl -u truthtable")]);
  expect(stdout).not.toContain("is running");
});

test("a hotspot waits for a radio that was off, and takes a channel that every phone can see", async () => {
  // The radio is there at the third look, and until then nothing comes up.
  const nmcli = `case "$*" in
    *GENERAL.STATE*) if [ -e "$0.2" ]; then : > "$0.ready"; echo "30 (disconnected)"
      else [ -e "$0.1" ] && : > "$0.2"; : > "$0.1"; echo "20 (unavailable)"; fi;;
    "connection up"*) [ -e "$0.ready" ];;
  esac`;
  const pi = aPi({ nmcli });

  expect((await pi.run("install", "--hotspot")).code).toBe(0);
  expect(pi.read("etc/NetworkManager/system-connections/truthtable.nmconnection")).toMatch(/^channel=([1-9]|1[01])$/m);
});

test.each([
  ["nothing", null, "disabled"],
  ["a service at home", ["--port", "8123"], "enabled"],
  ["a service behind a router", ["--router"], "disabled"],
])("a hotspot that does not come up puts back %s, and the radio", async (_, earlier, radio) => {
  const pi = aPi({ nmcli: `[ "$*" = "radio wifi" ] && echo ${radio}; [ "$2" != up ]` });
  const everything = () => pi.files().map((path) => [path, pi.read(path)]);
  if (earlier) await pi.run("install", ...earlier);
  const before = everything();

  const { code, stderr } = await pi.run("install", "--hotspot");

  expect([code, stderr, everything()]).toEqual([2, expect.stringContaining("back as it was"), before]);
  const undoing = pi.calls().slice(pi.calls().indexOf("nmcli connection up truthtable ifname wlan0"));
  expect(undoing).toContain(`systemctl ${earlier ? "restart" : "disable --now"} truthtable.service`);
  expect(undoing.includes("nmcli radio wifi off")).toBe(radio === "disabled");
});

test("if putting things back fails too, the way out is named", async () => {
  const { code, stderr } = await aPi({ nmcli: "false" }).run("install", "--hotspot");

  expect([code, stderr]).toEqual([2, expect.stringMatching(/failed too.*install --home/)]);
});

test("a dry run says when its password is not the one that a real run will use", async () => {
  const pi = aPi();
  const password = async (...args) => /^Password: .*/m.exec((await pi.run("install", "--hotspot", ...args)).stdout)[0];

  expect(await password("--dry-run")).toContain("a real run makes another");
  expect(await password("--dry-run", "--wifi-password", "trustno1x")).toBe("Password: trustno1x");
  const installed = await password();
  expect(await password("--dry-run")).toBe(installed);
});

test("uninstall removes the addresses that the hotspot handed out", async () => {
  const pi = aPi();
  await pi.run("install", "--hotspot");
  mkdirSync(join(pi.root, "var/lib/truthtable-dns"));
  writeFileSync(join(pi.root, "var/lib/truthtable-dns/leases"), "Dana's iPhone");
  await pi.run("uninstall");

  expect(readdirSync(join(pi.root, "var/lib"))).toEqual(["truthtable"]);
});

test("without systemd install refuses, and a dry run still works", async () => {
  const pi = aPi();
  rmSync(join(pi.root, "run"), { recursive: true });

  expect(await pi.run("install")).toMatchObject({ code: 2, stderr: expect.stringContaining("does not run systemd") });
  expect([(await pi.run("install", "--dry-run")).code, pi.calls()]).toEqual([0, []]);
});

test("a path with a space is quoted, and an option that would add a line to the unit is refused", () => {
  const machine = {
    node: "/usr/bin/node",
    packageRoot: "/home/pi/my games/node_modules/truthtable",
    users: [],
    groups: [],
  };
  const unit = installSteps(machine, { port: 8080, rigs: [] }).find((step) => "write" in step).text;

  expect(unit).toContain(' "/home/pi/my games/node_modules/truthtable/dist/src/cli/main.js" serve');
  expect(unit).toContain('BindReadOnlyPaths=/usr/bin/node "/home/pi/my games/node_modules"\n');
  expect(() => installSteps(machine, { port: 8080, rigs: ["x\nUser=root"] })).toThrow("a service file cannot");
});

test("the file that the shutdown button creates is the one that systemd watches, in the service's own folder", () => {
  const unit = (name: string) => readFileSync(packageFile(`hardware/pi/${name}`), "utf8");
  const setting = (name: string, key: string) => new RegExp(`^${key}=(.*)`, "m").exec(unit(name))[1];
  const watched = setting("truthtable-power-off.path", "PathExists");

  expect(setting("truthtable.service", "Environment=TRUTHTABLE_POWER_OFF")).toBe(watched);
  expect(join(watched, "..")).toBe(`/run/${setting("truthtable.service", "RuntimeDirectory")}`);
  expect(setting("truthtable.service", "Wants")).toContain("truthtable-power-off.path");
});

test("the udev rules cover exactly the boards that the service looks for", async () => {
  const rules = readFileSync(packageFile("hardware/pi/99-truthtable.rules"), "utf8");
  const ruled = [...rules.matchAll(/idVendor\}=="(.+?)", ATTRS\{idProduct\}=="(.+?)"/g)].flatMap(
    ([, vendors, products]) =>
      vendors.split("|").flatMap((vendor) => products.split("|").map((product) => `${vendor}:${product}`)),
  );
  const everyProduct = Array.from({ length: 0x10000 }, (_, product) => product.toString(16).padStart(4, "0"));
  const ports = [...new Set(ruled.map((id) => id.slice(0, 4)))].flatMap((vendorId) =>
    everyProduct.map((productId) => ({ path: `${vendorId}:${productId}`, vendorId, productId })),
  );

  expect((await findBoards(async () => ports)).map(({ path }) => path).sort()).toEqual(ruled.sort());
});

describe.skipIf(!ANALYZE)("systemd-analyze", () => {
  test("finds no fault in the units, and rates the service's exposure under 2.5 of 10", async () => {
    const pi = aPi();
    await pi.run("install");
    const units = readdirSync(join(pi.root, UNITS)).map((name) => join(pi.root, UNITS, name));
    const analyze = (...args: string[]) => spawnSync(ANALYZE, args, { encoding: "utf8" });

    expect(analyze("verify", "--man=no", "--recursive-errors=no", ...units)).toMatchObject({ status: 0, stderr: "" });
    expect(
      analyze("security", "--offline=true", "--threshold=25", join(pi.root, UNITS, "truthtable.service")).status,
    ).toBe(0);
  });
});
