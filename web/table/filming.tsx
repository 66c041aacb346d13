import type { JSX } from "hono/jsx/jsx-runtime";
import type { CameraHealth } from "../../src/rules/sensing/filming.ts";
import type { TableView } from "../../src/views/table.ts";
import { replayPath } from "../filming/replay.tsx";
import { CameraBadge } from "../parts/verdict.tsx";
import { opens, Pick } from "./choices.tsx";
import { asker, type Half, intent } from "./half.ts";
import { TableTap } from "./tap.tsx";
import { Lend } from "./waiting.tsx";

/** Asks to film, or opens the camera's sheet once that is agreed. */
export function FilmTap({ half }: { half: Half }): JSX.Element | null {
  const { view, viewer } = half;
  if (viewer.practising) return null;
  return view.camera ? (
    <TableTap sets={opens(half, "camera", { code: view.camera.code })}>The camera</TableTap>
  ) : (
    <Pick send={intent(view, { type: "film", by: asker(half) })}>Film our slams</Pick>
  );
}

export function CameraNotice({ half, camera }: { half: Half; camera: CameraHealth }): JSX.Element | null {
  if (camera.state !== "wanted") return camera.problem ? <p class="muted">{camera.problem}</p> : null;
  return (
    <TableTap class="notice info" sets={opens(half, "camera", { code: camera.code })}>
      Filming is agreed. Choose the phone that films
    </TableTap>
  );
}

export function CameraSheet({ half, camera }: { half: Half; camera: CameraHealth }): JSX.Element {
  const { view, viewer } = half;
  const wanted = camera.state === "wanted";
  return (
    <>
      {!wanted && (
        <p>
          <CameraBadge camera={camera} /> {camera.problem}
        </p>
      )}
      <div class="scan">
        <img
          class="qr"
          src={`/film/${view.match}/code.svg?code=${camera.code}`}
          alt="The code that lets a phone film"
        />
        <p>
          {wanted ? "Scan this with any spare phone." : "To film with another phone, scan this with it."} It can send
          throws, and nothing else. If its browser warns about the connection, go on to the page.
        </p>
      </div>
      {viewer.lent !== undefined && (
        <p class="muted">While this phone films, it shows no game. Lend your side, and play on the other screen.</p>
      )}
      <Lend half={half} />
      <div class="choices even">
        <a class="button primary" href={`/film/${view.match}`}>
          Film with this phone
        </a>
        <Pick send={intent(view, { type: "stop-filming", by: asker(half) })}>Stop filming</Pick>
      </div>
    </>
  );
}

export function ReplayLink({ view, id }: { view: TableView; id: string | undefined }): JSX.Element | null {
  if (!id || !view.replays.includes(id)) return null;
  return (
    <a class="button" href={replayPath(view.match, id)}>
      Replay
    </a>
  );
}
