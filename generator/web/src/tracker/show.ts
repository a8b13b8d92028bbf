/** Ask the tracker to open a campaign or, with no id, to show the shelf with a notice. */
export function show(
  from: Element,
  detail: { id?: string; system?: string; notice?: string },
): void {
  from.dispatchEvent(new CustomEvent("wb-show", { detail, bubbles: true }));
}
