// Whose games a screen shows. The pocket edition is a club of its own, on this phone alone.
import { isPocket } from "./kit.js";
import { clubOf, latestClub } from "./store.js";

const POCKET = { id: "pocket", scorer: true, players: [], houseRules: [], defaults: {}, notes: {} };

export function clubAt(id) {
  if (isPocket) return clubOf(POCKET.id) || POCKET;
  return id ? clubOf(id) : latestClub(({ id: each }) => each !== POCKET.id);
}

// For a template's `g`.
export const roleIn = (club) => ({ role: club?.scorer ? 1 : 0 });
