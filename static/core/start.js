// Starts the script of a page that has `data-scripted` or `data-unscripted` parts. See guard.js.

const root = document.documentElement;

export const isScripted = () => root.dataset.scripts === "on";

// Whether the phone draws this page by itself now, in place of the server's: see offline/alone.js.
export const isTakenOver = () => "alone" in root.dataset;

function isPlainInUse() {
  const plain = (selector) => [...document.querySelectorAll(`[data-unscripted] ${selector}`)];
  return (
    plain(":focus").length ||
    plain("input").some((field) => field.value !== field.defaultValue) ||
    plain(":checked:not([checked]):not([selected])").some((choice) => choice.value)
  );
}

// `begin` gets what the promises in `loading` come to.
export async function start(loading, begin) {
  root.dataset.start = "loading";
  try {
    const loaded = await Promise.all(loading);
    // Scripts that come late don't take the plain form away from someone who is using it.
    if (!isScripted() && isPlainInUse()) return;
    root.dataset.scripts = "on";
    begin(...loaded);
    root.dataset.start = "done";
  } catch (error) {
    root.dataset.scripts = "off";
    throw error;
  }
}
