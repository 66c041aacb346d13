import { html } from "hono/html";
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { CommandInput, CommandPart } from "../../src/rules/commands.ts";

/** Where a control sends to, and what. A command is checked against its schema by the compiler. */
type Sending<Command> =
  | { readonly to?: undefined; readonly send: Command }
  /** Any other call. */
  | { readonly to: string; readonly send?: object };

interface Control {
  readonly id?: string;
  readonly class?: string;
  readonly confirm?: string;
  /** The id of the element that its answer fills. A refusal also shows there, so that no old answer stays up. */
  readonly fills?: string;
  readonly children?: Child;
}

export const COMMANDS = "/api/commands";

interface TapProps extends Control {
  readonly label?: string;
  readonly disabled?: boolean;
  readonly pressed?: boolean;
  /** Quick taps are each meant, as on + and −: each sends what the button holds once the last has been drawn. */
  readonly repeats?: boolean;
  /** What the tap acts on, where its fields and words do not say. When this changes, it is a different button. */
  readonly means?: string | number;
}

/** A button inside a form. It sends the form, with these parts added to its command. */
export function Choice({ adds, ...props }: TapProps & { readonly adds: CommandPart }): JSX.Element {
  return <Tap to={COMMANDS} send={adds} {...props} />;
}

/** A button that sends one command or call. */
export function Tap(props: TapProps & Sending<CommandInput>): JSX.Element {
  const optional = [
    props.id && html` id="${props.id}"`,
    props.class && html` class="${props.class}"`,
    props.label && html` aria-label="${props.label}"`,
    props.pressed !== undefined && html` aria-pressed="${String(props.pressed)}"`,
    props.confirm && html` data-confirm="${props.confirm}"`,
    props.means !== undefined && html` data-means="${props.means}"`,
    props.fills && html` data-fills="${props.fills}"`,
    props.disabled && " disabled",
    props.repeats && " data-repeats",
  ].filter(Boolean);
  const fields = JSON.stringify(props.send ?? {});
  // A table screen has two hundred of these, and a template is several times quicker than an element.
  return html`<button type="button" hx-post="${props.to ?? COMMANDS}" data-fields="${fields}"${optional}>${props.children}</button>`;
}

interface FormProps extends Control {
  /** Sends files, for `readUpload`. */
  readonly upload?: boolean;
  /** Empties the inputs once the form is accepted. */
  readonly clears?: boolean;
  /** A message to show once the form is accepted. */
  readonly saved?: string;
  /** The page to open once the form is accepted. */
  readonly goesTo?: string;
}

/** A form whose inputs add to `send`. A refusal shows as a toast and leaves the typing alone. */
export function Form(props: FormProps & Sending<CommandPart & Pick<CommandInput, "type">>): JSX.Element {
  return (
    <form
      // Until the scripts have loaded, a submit does nothing and keeps the typing.
      method="dialog"
      id={props.id}
      class={props.class}
      hx-post={props.to ?? COMMANDS}
      hx-encoding={props.upload ? "multipart/form-data" : undefined}
      data-confirm={props.confirm}
      data-fields={JSON.stringify(props.send ?? {})}
      data-clears={props.clears ? "" : undefined}
      data-goes-to={props.goesTo}
      data-fills={props.fills}
      data-saved={props.saved}
    >
      {props.children}
    </form>
  );
}
