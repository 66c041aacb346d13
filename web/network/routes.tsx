import type { Child } from "hono/jsx";
import { z } from "zod";
import { checked } from "../../src/common/input.ts";
import { wifiShape } from "../../src/common/wifi.ts";
import { staffUrl } from "../../src/http/address.ts";
import type { Services } from "../../src/http/context.ts";
import { requireUnchanged } from "../../src/http/edits.ts";
import { readInputs } from "../../src/http/input.ts";
import { answer, done } from "../../src/http/replies.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { ORGANISER } from "../parts/menu.tsx";
import { NetworkPage, WifiForm } from "./page.tsx";

export const networkScreen: Screen = {
  menu: { label: "Wi-Fi", path: "/network", roles: ORGANISER, when: "before" },
  routes,
};

const pick = z.strictObject({ address: z.string().nullable() });

function routes(router: Router, { network, address, listening, certificate }: Services): void {
  router.get("/network", "organiser", async (c) => {
    const fingerprint = staffUrl(listening()) === address() ? null : (await certificate()).fingerprint;
    const draw = (): Child => (
      <>
        <WifiForm entered={network.entered} />
        <NetworkPage
          wifi={network.wifi}
          entered={network.entered}
          players={address()}
          staff={staffUrl(listening())}
          choices={network.choices()}
          fingerprint={fingerprint}
        />
      </>
    );
    const live = { key: "network", topics: ["network"] as const, draw };
    return show(c, { title: "Wi-Fi", live });
  });

  router.post("/api/wifi", "organiser", async (c) => {
    const wifi = checked(wifiShape, { password: "", ...(await readInputs(c)) });
    requireUnchanged(c, () => network.entered);
    network.enter(wifi);
    return answer(c, "Saved. Scan the code to try it.", { ok: true });
  });

  router.post("/api/address", "organiser", async (c) => {
    network.pick(checked(pick, await readInputs(c)).address);
    return done(c, { ok: true, url: address() });
  });

  router.post("/api/address/accept", "organiser", (c) => {
    network.acceptAddress();
    return done(c);
  });

  router.post("/api/wifi/forget", "organiser", (c) => {
    requireUnchanged(c, () => network.entered);
    network.enter(null);
    return done(c);
  });
}
