import type { JSX } from "hono/jsx/jsx-runtime";
import type { Keepsake } from "./marks.ts";

/** Goes in the live part. keepsake.browser.ts paints it into the `PictureFrame`, again at each change. */
export function ToPaint({ of: keepsake }: { of: Keepsake }): JSX.Element {
  return <div id="marks" hidden data-keepsake={JSON.stringify(keepsake)} />;
}

export function PictureFrame(): JSX.Element {
  return (
    <section id="keepsake" class="stack" aria-label="The picture">
      <div class="row">
        <button type="button" class="primary" hidden>
          Share the picture
        </button>
        {/* biome-ignore lint/a11y/useValidAnchor: the script gives it the picture's address */}
        <a class="button">Save the picture</a>
      </div>
      <p class="muted">Or press and hold the picture, to copy it or add it to your photos.</p>
      <img alt="" />
    </section>
  );
}

export function TextToPaste({ words }: { words: string }): JSX.Element {
  return (
    <section id="to-paste" class="stack" aria-label="The same as text">
      <button type="button" id="copy">
        Copy as text
      </button>
      <pre id="words" class="card">
        {words}
      </pre>
    </section>
  );
}
