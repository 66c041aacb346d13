// Follows a stream of server-sent events, says when it has gone quiet, and reconnects.
const SILENCE_MS = 5000;
/** How long a page that was just opened or shown again may go without its stream before it says so. */
const OPENING_MS = 1000;
const RETRY_MS = 500;

/** EventSource does not say why it was turned away. A revoked link must not go on showing its page. */
async function reloadIfSignedOut(): Promise<void> {
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  if (reply?.status === 401 || reply?.status === 403) location.reload();
}

/** Each connection starts with everything, so `show` misses nothing. A page follows its own address. */
export function followStream(show: (message: string) => void, setStale: (stale: boolean) => void): void {
  const start = new URL(location.href);
  start.searchParams.set("live", "pieces");
  let stream: EventSource | undefined;
  let warning = 0;
  let retry = 0;
  let heardSinceTap = true;

  function warnIn(ms: number): void {
    clearTimeout(warning);
    warning = setTimeout(() => setStale(true), ms);
  }

  function connectIn(ms: number): void {
    clearTimeout(retry);
    retry = setTimeout(connect, ms);
  }

  // A phone can lose the stream with no error, so silence also makes a new connection.
  function heard(): void {
    setStale(false);
    heardSinceTap = true;
    warnIn(SILENCE_MS);
    connectIn(SILENCE_MS);
  }

  function connect(address = start.href): void {
    stream?.close();
    const source = new EventSource(address);
    let opened = false;
    stream = source;
    connectIn(SILENCE_MS);
    source.addEventListener("open", () => {
      opened = true;
    });
    for (const type of ["message", "heartbeat"]) source.addEventListener(type, heard);
    source.addEventListener("message", ({ data }) => show(data));
    source.addEventListener("more", ({ data }) => connect(data));
    source.addEventListener("error", () => {
      if (!opened && source.readyState === EventSource.CLOSED) void reloadIfSignedOut();
      source.close();
      // A stream that opened and ended may be a fifth tab's poll, so the next try decides.
      warnIn(opened ? RETRY_MS + OPENING_MS : 0);
      connectIn(RETRY_MS);
    });
  }

  /** A hidden tab gives up its connection, since a browser has only six. */
  function followWhileShown(): void {
    stream?.close();
    clearTimeout(warning);
    clearTimeout(retry);
    if (document.hidden) return;
    warnIn(OPENING_MS);
    connect();
  }

  document.addEventListener("visibilitychange", followWhileShown);
  window.addEventListener("online", followWhileShown);
  document.addEventListener("tap:sent", () => {
    heardSinceTap = false;
  });
  // Someone whose tap was saved but not drawn would make it again.
  document.addEventListener("tap:answered", ({ detail }) => detail.accepted && !heardSinceTap && connectIn(RETRY_MS));
  followWhileShown();
}
