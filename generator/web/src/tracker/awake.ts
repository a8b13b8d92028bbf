/** Keeps the screen on while a campaign is open, if the GM asks. */
import { recall, remember } from "../page/remembered";

export const canStayAwake = "wakeLock" in navigator;

let lock: Promise<WakeLockSentinel | undefined> | undefined;
let playing = false;

function update(): void {
  void lock?.then((held) => held?.release());
  const wanted = canStayAwake && playing && staysAwake() && !document.hidden;
  // A low battery may refuse it, and the screen then sleeps as usual.
  lock = wanted ? navigator.wakeLock.request("screen").catch(() => undefined) : undefined;
}

export function staysAwake(): boolean {
  return recall("awake", false);
}

export function stayAwake(on: boolean): void {
  remember("awake", on);
  update();
}

export function setPlaying(on: boolean): void {
  playing = on;
  update();
}

// The browser lets go of the lock whenever the tab is hidden.
document.addEventListener("visibilitychange", update);
