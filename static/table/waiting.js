// Points the way to what waits on this phone, where offline/watching.js can't send it.
// If the server no longer has a game, its hands are read out.
import { gamesOf, idsOf, isWaiting } from "../offline/store.js";
import { byId, copyOf, put, recall, remember, signed } from "./keys.js";

// The first release kept no names with a hand.
function spelt({ story, scores = [], sides = [] }) {
  const each = scores.map((score, side) => `${sides[side] || ""} ${signed(score)}`.trim());
  return [story, ...each].filter(Boolean).join(" · ");
}

function readOut(name) {
  const hands = recall(name).filter(({ action }) => action === "hand"),
    notice = copyOf("stranded-hands");
  for (const hand of hands)
    put(notice.querySelector("ol").appendChild(document.createElement("li")), spelt(hand));
  notice.querySelector("button").onclick = () => {
    if (!confirm(notice.dataset.question)) return;
    remember(name, null);
    notice.remove();
  };
  return hands.length ? notice : "";
}

function notice(template, id) {
  const line = copyOf(template),
    link = line.querySelector("a");
  link.href = link.getAttribute("href").replace(/-(?=\/?$)/, id);
  return line;
}

// The first release kept no copy of the game, so its hands go in only from the game's own page.
for (const id of idsOf("outbox").filter((each) => !recall(`game:${each}`)?.unstarted)) {
  const line = notice("waiting-hands", id),
    way = recall(`game:${id}`) ? "" : line;
  const show = ({ status }) => byId("waiting-hands")?.after(status === 404 ? readOut(`outbox:${id}`) : way);
  fetch(line.querySelector("a").href, { method: "HEAD" }).then(show, show);
}

const here = document.querySelector("script[data-club]")?.dataset.club;
for (const club of new Set(gamesOf().filter(isWaiting).map((game) => game.club)))
  if (club !== here) byId("waiting-games").after(notice("waiting-games", club));
