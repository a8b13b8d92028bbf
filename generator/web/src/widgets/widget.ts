import { LitElement } from "lit";

/** An element that draws into the page itself, so that one stylesheet, labels and print reach it. */
export class Widget extends LitElement {
  #listening = new AbortController();

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening.abort();
    this.#listening = new AbortController();
  }

  /** What the build wrote on this element's tag. */
  protected plan<T>(): T {
    return JSON.parse(this.getAttribute("plan") ?? "null");
  }

  /** Listen for as long as this element is in the page. */
  protected listen<E extends Event>(
    source: EventTarget,
    type: string,
    heard: (event: E) => void,
  ): void {
    source.addEventListener(type, heard as EventListener, { signal: this.#listening.signal });
  }

  /** If the control that had the keyboard has gone or is off, give it to the first of these. */
  protected async keepFocus(...selectors: string[]): Promise<void> {
    await this.updateComplete;
    const active = document.activeElement;
    if (active && active !== document.body && !active.matches(":disabled")) return;
    const next = selectors
      .map((selector) => this.querySelector<HTMLElement>(selector))
      .find(Boolean);
    next?.focus({ preventScroll: true });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : `${error}`;
}
