import { once } from "node:events";
import { createServer } from "node:http";
import type { Host } from "./context.ts";

const APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>";

/** What each system expects from its check for the internet. An empty reply is sent as a 204. */
const REPLIES = new Map([
  ["/generate_204", ""],
  ["/gen_204", ""],
  ["/hotspot-detect.html", APPLE],
  ["/library/test/success.html", APPLE],
]);

/**
 * Answers the checks that phones make when they join a network. Any other request goes on to the service,
 * so the Pi's name works with no port.
 */
export async function answerInternetChecks({ address, listening, log, onStop }: Host, port: number): Promise<void> {
  // If `--url` names this very port, a redirect to it would never end.
  const service = (): string => address().replace(new RegExp(`:${port}$`), `:${listening().port}`);
  const server = createServer((request, response) => {
    const path = /^\/[!-~]*$/.exec(request.url ?? "")?.[0] ?? "/";
    const reply = REPLIES.get(path.replace(/\?.*/, ""));
    response.setHeader("cache-control", "no-store").setHeader("connection", "close");
    if (reply === undefined) response.writeHead(302, { location: service() + path }).end();
    else response.writeHead(reply ? 200 : 204, { "content-type": "text/html" }).end(reply);
  });
  onStop(() => server.close().closeAllConnections());
  // The event can run without this.
  await once(server.listen(port, listening().address), "listening").catch((error) =>
    log.error(error, `Phones' checks for the internet are not answered, because port ${port} cannot be used`),
  );
}
