// The templates, words and figures that the server, or `companion pocket`, has made for the phone.

export const STATIC = new URL("../", import.meta.url).href;
// The site's own path, which ends in a slash.
export const ROOT = new URL("../../", STATIC).pathname;
export const isPocket = Boolean(document.querySelector("meta[name=edition][content=pocket]"));
export const kit = {};

async function fetched(name) {
  const reply = await fetch(STATIC + name);
  // A Wi-Fi sign-in page answers 200 too.
  if (!reply.ok || /html/.test(reply.headers.get("Content-Type"))) throw new Error(`No ${name}`);
  return reply.text();
}

export const loadKit = async (language) =>
  Object.assign(kit, JSON.parse(await fetched(`offline/${language}.json`)));

// A module that fails to import can't be tried again, so each is first fetched into the cache.
// One at a time, to leave the connection to the hands.
export async function fetchFiles() {
  for (const name of [...kit.scripts, ...kit.styles]) await fetched(name);
}
