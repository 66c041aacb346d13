// Debian's Caddy and nginx on loopback, set up with the manual's own recipes.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { packageFile } from "../../src/system/package-files.ts";
import { program } from "./needs.ts";
import { freePort } from "./ports.ts";
import { scratchDir } from "./scratch.ts";
import { aPublicService } from "./service.ts";

export const PROXIES = { caddy: program("caddy"), nginx: program("nginx") };
const OPENSSL = program("openssl");
/** Browsers treat localhost more kindly than a real name, so this one is mapped to loopback. */
const NAME = "truth.test";
export const REACH_PROXY = [`--host-resolver-rules=MAP ${NAME} 127.0.0.1`, "--ignore-certificate-errors"];

const SETUPS = {
  caddy: (recipe: string, port: number) => ({
    text: `{\nadmin off\nauto_https off\nservers {\nprotocols h1 h2\n}\n}\n${recipe.replace(
      "truth.example.org {",
      `https://${NAME}:${port} {\nbind 127.0.0.1\ntls cert.pem key.pem`,
    )}`,
    args: ["run", "--adapter", "caddyfile", "--config", "config"],
  }),
  nginx: (recipe: string, port: number) => ({
    text: `daemon off; master_process off; pid pid; events {}
      http {
        access_log off;
        # As behind a tunnel, the service cannot turn the buffering off.
        proxy_ignore_headers X-Accel-Buffering;
        ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path .;`).join(" ")}
        server { listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; ${recipe} }
      }`,
    args: ["-p", ".", "-c", "config", "-e", "stderr"],
  }),
};

/** A public service, and `url`, at which a browser that was launched with `REACH_PROXY` finds it. */
export async function behind(kind: keyof typeof PROXIES) {
  const [cwd, port] = [scratchDir(), await freePort()];
  const url = `https://${NAME}:${port}`;
  const service = await aPublicService({ url });
  const manual = readFileSync(packageFile("docs/internet.md"), "utf8");
  const recipe = new RegExp(`\`\`\`${kind}\n([^\`]+)`).exec(manual)[1].replace("8080", service.listening().port);
  const { text, args } = SETUPS[kind](recipe, port);
  writeFileSync(join(cwd, "config"), text);
  const certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem";
  const names = ["-subj", `/CN=${NAME}`, "-addext", `subjectAltName=DNS:${NAME}`];
  execFileSync(OPENSSL, [...certify.split(" "), ...names], { cwd, stdio: "ignore" });
  const proxy = spawn(PROXIES[kind], args, { cwd, env: { HOME: cwd }, stdio: ["ignore", "ignore", "pipe"] });
  let said = "";
  proxy.stderr.on("data", (chunk) => (said += chunk));
  const exited = once(proxy, "exit");
  onTestFinished(() => void proxy.kill("SIGKILL") || exited);
  const listens = async () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy() && "yes",
      () => said,
    );
  };
  await expect.poll(listens).toBe("yes");
  return { ...service, url, through: ({ token }: { token?: string }) => `${url}/join/${token}` };
}
