// What only HTTPS allows: keeping the screen awake, and lasting storage.

let lock = null,
  asking = false,
  isPlaying = () => false;

async function stayAwake() {
  const held = lock && !lock.released;
  if (!isPlaying() && held) lock.release();
  if (!isPlaying() || document.hidden || !navigator.wakeLock || held || asking) return;
  asking = true;
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  asking = false;
}

// WebKit gives its first lock only to a tap.
for (const name of ["updated", "drawn", "played", "visibilitychange", "pointerup", "click"])
  addEventListener(name, stayAwake, true);

export function stayAwakeWhile(test) {
  isPlaying = test;
  stayAwake();
}

let asked = false;

// Not until there is something to keep, as Firefox puts the question to the player.
export function askToKeep() {
  if (!asked) navigator.storage?.persist?.().catch(() => null);
  asked = true;
}

export function install(live) {
  stayAwakeWhile(() => !live.state.closed);
  addEventListener("changed", () => live.unsent && askToKeep());
}
