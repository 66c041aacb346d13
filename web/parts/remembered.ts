// Two ways to draw a component less often. Its props must be plain data, and it may depend on nothing else.
import { raw } from "hono/html";
import type { JSX } from "hono/jsx/jsx-runtime";
import { drawWhole, unlessShown } from "./redrawing.tsx";

type Component<Props> = (props: Props) => JSX.Element;

const KEPT_CHARACTERS = 200_000;
let components = 0;

/** For one element with an id: a stream neither draws nor sends it again until its props change. */
export function spared<Props>(draw: Component<Props>): Component<Props> {
  return keyed((props) => drawWhole(draw(props)));
}

/** For what many pages draw alike: draws it once for the same props. If it is one element with an id, it is also spared. */
export function remembered<Props>(draw: Component<Props>): Component<Props> {
  let [recent, older, characters] = [new Map<string, string>(), new Map<string, string>(), 0];
  return keyed((props, key) => {
    const known = recent.get(key);
    if (known !== undefined) return known;
    const html = older.get(key) ?? drawWhole(draw(props));
    characters += key.length + html.length;
    if (characters > KEPT_CHARACTERS) [older, recent, characters] = [recent, new Map(), 0];
    recent.set(key, html);
    return html;
  });
}

function keyed<Props>(htmlOf: (props: Props, key: string) => string): Component<Props> {
  const component = components++;
  return (props) => {
    const key = JSON.stringify([component, props]);
    return raw(unlessShown(key, () => htmlOf(props, key)));
  };
}
