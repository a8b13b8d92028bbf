/** Modal dialogs: a sheet from the bottom of a phone, within reach of the thumb. */
import { html, nothing, render } from "lit";
import type { Field, Values } from "../types";
import { Form, submitting } from "./form";

export interface Dialog {
  close(): void;
  redraw(): void;
}

let dialogs = 0;

export function openDialog(
  title: string,
  content: (dialog: Dialog) => unknown,
): Dialog & { closed: Promise<void> } {
  const element = document.createElement("dialog");
  const id = `wb-dialog-${++dialogs}`;
  const dialog: Dialog = {
    close: () => element.close(),
    redraw: () =>
      render(
        html`
          <div class="wb-dialog-page">
            <h2 id=${id}>${title}</h2>
            ${content(dialog)}
            <button type="button" class="wb-dialog-close" aria-label="Close" @click=${dialog.close}>×</button>
          </div>
        `,
        element,
      ),
  };
  const closed = new Promise<void>((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve();
    });
  });
  element.className = "wb-dialog wb-widget";
  element.setAttribute("aria-labelledby", id);
  // The page fills the dialog, so a press on the dialog itself is a press on its backdrop.
  element.addEventListener("mousedown", ({ target }) => target === element && dialog.close());
  dialog.redraw();
  document.querySelector("article")?.append(element);
  element.showModal();
  return { ...dialog, closed };
}

interface Asking {
  title: string;
  hint?: string;
  fields: Field[];
  button: string;
  /** The dialog stays open, and shows the cause, if this throws. */
  submit(values: Values): Promise<unknown>;
}

export function askForm({ title, hint, fields, button, submit }: Asking): Promise<void> {
  const form = new Form(fields, () => dialog.redraw());
  let busy = false;
  const send = submitting(async () => {
    if (busy) return;
    busy = true;
    try {
      await submit(form.values);
      dialog.close();
    } catch (error) {
      form.fail(error);
      dialog.redraw();
      form.focusError();
    }
    busy = false;
  });
  const dialog = openDialog(
    title,
    ({ close }) => html`
      <form @submit=${send} novalidate>
        ${hint ? html`<p class="wb-note">${hint}</p>` : nothing} ${form.main()}
        <div class="wb-folds">${form.folds()}</div>
        <div class="wb-dialog-foot">
          ${form.error()}
          <button class="wb-button wb-primary">${button}</button>
          <button type="button" class="wb-button" @click=${close}>Cancel</button>
        </div>
      </form>
    `,
  );
  return dialog.closed;
}

/** A field of the screen's own, such as a name or a die's face. */
export function typedField(
  name: string,
  label: string,
  kind: "text" | "number",
  value = "",
): Field {
  return { name, label, kind, value };
}
