import type { JSX } from "hono/jsx/jsx-runtime";

const FILES = [
  ["slips", "Match slips"],
  ["standings", "Standings"],
  ["secrets", "Secrets per table"],
] as const;

export function Downloads(): JSX.Element {
  return (
    <section class="stack screen-only">
      <h2>Export</h2>
      <div class="grid">
        {FILES.map(([name, label]) => (
          <div class="card spread">
            {label}
            <span class="row">
              {["CSV", "JSON"].map((type) => (
                <a class="button" href={`/api/export/${name}.${type.toLowerCase()}`} aria-label={`${label} as ${type}`}>
                  {type}
                </a>
              ))}
            </span>
          </div>
        ))}
        <div class="card spread">
          The podium, for a chat
          <a class="button" href="/share">
            Picture and text
          </a>
        </div>
        <div class="card spread">
          The event's report, to post
          <a class="button" href="/api/export/report.html" aria-label="The report as HTML">
            HTML
          </a>
        </div>
      </div>
    </section>
  );
}
