import { chooseOption, chosenOptions } from "../page/options";
import type { SystemCard } from "../types";
import { Form } from "./form";

/** A form for a system's options. A choice is remembered, and the whole site follows it. */
export function optionsForm(system: SystemCard, chosen?: (name: string) => void): Form {
  const form = new Form(
    system.options,
    (name) => {
      chosen?.(name);
      chooseOption(`${system.id}.${name}`, `${form.values[name]}`);
    },
    chosenOptions(system),
  );
  return form;
}
