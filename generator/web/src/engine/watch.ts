import type { ReactiveControllerHost } from "lit";

/** Re-renders an element on each `change` of a source, for as long as it is in the page. */
export function watch(host: ReactiveControllerHost, source: EventTarget): void {
  const update = () => host.requestUpdate();
  host.addController({
    hostConnected() {
      source.addEventListener("change", update);
      update();
    },
    hostDisconnected: () => source.removeEventListener("change", update),
  });
}
