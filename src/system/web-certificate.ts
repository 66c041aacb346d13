import { createPrivateKey, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createSecureContext, type SecureContext } from "node:tls";
import { Worker } from "node:worker_threads";
import { packageFile } from "./package-files.ts";

const SUPPLIED_CERTIFICATE = "certificate.pem";
const OWN_CERTIFICATE = "own-certificate.pem";
/** The name that the hall's DNS gives the Pi. `.internal` is reserved for private networks. */
export const PI_NAME = "truthtable.internal";

export interface WebCertificate {
  readonly context: SecureContext;
  /** SHA-256, as a browser shows it. */
  readonly fingerprint: string;
  readonly validTo: string;
}

type Report = (message: string) => void;

/**
 * The supplied certificate, which is checked at once, or else the service's own. That is made at first need, and then
 * kept so that each phone warns only once. A fault in either file is reported, and never keeps the judges out.
 */
export function webCertificate(dataDir: string, date: number, report: Report): () => Promise<WebCertificate> {
  const supplied = fromFile(join(dataDir, SUPPLIED_CERTIFICATE), report);
  if (supplied && Date.parse(supplied.validTo) < date) {
    // It is still used, because a Pi's date may be wrong.
    report(
      `${SUPPLIED_CERTIFICATE} expired on ${supplied.validTo}, if this machine's date is right. It is still used.`,
    );
  }
  let chosen = supplied && Promise.resolve(supplied);
  return () => (chosen ??= ownCertificate(join(dataDir, OWN_CERTIFICATE), report));
}

async function ownCertificate(path: string, report: Report): Promise<WebCertificate> {
  const kept = fromFile(path, report);
  if (kept) return kept;
  // The library takes 20 MB, which a worker gives back.
  const [pem] = await once(new Worker(packageFile("dist/src/system/self-sign.js"), { execArgv: [] }), "message");
  await writeFile(path, pem, { mode: 0o600, flush: true }).catch((error) => report(`${path} was not kept. (${error})`));
  return fromPem(pem);
}

function fromFile(path: string, report: Report): WebCertificate | undefined {
  try {
    return existsSync(path) ? fromPem(readFileSync(path, "utf8")) : undefined;
  } catch (error) {
    const unread = error instanceof Error && "syscall" in error;
    const need = unread
      ? "be a file that the service's user can read"
      : "hold a certificate and its private key, as PEM";
    report(`${path} is not used. It must ${need}. (${error})`);
    return undefined;
  }
}

function fromPem(pem: string): WebCertificate {
  const certificate = new X509Certificate(pem);
  // OpenSSL takes a key of another type without complaint, and then fails every handshake.
  if (!certificate.checkPrivateKey(createPrivateKey(pem))) throw new Error("the key is not this certificate's");
  const { fingerprint256: fingerprint, validTo } = certificate;
  return { context: createSecureContext({ cert: pem, key: pem }), fingerprint, validTo };
}
