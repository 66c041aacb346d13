// Joins a table's screen to the service and the browser's storage. This and all that it imports are sent as one file.
import { jsx } from "hono/jsx/dom/jsx-runtime";
import { Announcements } from "../parts/announcements.tsx";
import { followStream } from "../parts/stream.browser.ts";
import { keepAwake } from "./awake.browser.ts";
import { browserShelf, postTaps } from "./network.browser.ts";
import { mount, runTable } from "./run.browser.ts";

const SOUND = "truthtable-sound";

const showAnnouncements = mount(document.getElementById("announcements") as HTMLElement);
const first = JSON.parse(document.getElementById("heard")?.dataset.heard ?? "");
const { client, redraw } = runTable(document.getElementById("live") as HTMLElement, first, {
  shelf: browserShelf,
  transport: postTaps,
  sound: {
    on: localStorage.getItem(SOUND) !== null,
    switched: (on) => (on ? localStorage.setItem(SOUND, "on") : localStorage.removeItem(SOUND)),
  },
  drawn({ heard, view }) {
    showAnnouncements(jsx(Announcements, { list: heard.announcements }));
    keepAwake(view?.winner === null);
  },
});

addEventListener("storage", () => {
  client.queue.resume();
  redraw();
});

// Taps behind one that is on its way would otherwise wait until this page is next opened.
addEventListener("pagehide", () => {
  if (client.queue.due().length > 0) postTaps(client.queue.due()).catch(() => {});
});

// With no network the page cannot be loaded again, and the game would stop.
addEventListener("beforeunload", (event) => {
  if (client.offline && client.queue.due().length > 0) event.preventDefault();
});

followStream(
  (message) => {
    client.hear(JSON.parse(message));
    redraw();
  },
  (stale) => {
    if (stale === client.offline) return;
    client.offline = stale;
    redraw();
  },
);
