// The one sign of what is only on this phone.
import { isPocket } from "./kit.js";
import { clubOf, gamesOf, isWaiting } from "./store.js";
import { _, ngettext } from "./wording.js";

const HOUR = 3600 * 1000;
// Safari clears a site's storage after a week without a visit, unless it is on the home screen.
const LONG = (isPocket ? 72 : 12) * HOUR;

export const isUnfiled = ({ deleted, rows, changed, filed }) => !deleted && rows.length && !(filed >= changed);
export const onlyHere = (club) => gamesOf(club).filter(isPocket ? isUnfiled : isWaiting);

export function signFor(game) {
  if (isPocket || !isWaiting(game)) return "";
  if (clubOf(game.club)?.out) return _("This phone is no longer in the club. Ask for a new link.");
  if (game.held) return game.held;
  return isSecureContext ? _("Only on this phone for now.") : _("Only on this phone: keep this page open.");
}

// For `offline/sign.html`.
export function signOf(club) {
  const games = onlyHere(club),
    since = games.map((game) => (isPocket ? game.changed : game.waitingSince ?? game.started));
  return games.length && {
    words: ngettext("%(num)d game is only on this phone.", "%(num)d games are only on this phone.", games.length),
    long: Date.now() - Math.min(...since) > LONG,
    out: clubOf(club)?.out,
    games,
  };
}
