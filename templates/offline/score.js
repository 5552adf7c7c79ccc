// Scores one game of a game record, and gives its sheet. It needs no page.
import { putInWords } from "./{{ folder }}/engine/reasons.js";
import { sheetJson } from "./{{ folder }}/engine/record.js";
{% for kind in games %}
import { setUp as {{ kind }} } from "./{{ folder }}/games/{{ kind }}/score.js";
{% endfor %}

const GAMES = {
{% for kind, game in games.items() %}
  {{ kind }}: { setUp: {{ kind }}, ...{{ game }} },
{% endfor %}
};
const SENTENCES = {{ sentences }};

export const score = (game) => sheetJson(GAMES, game, (fault) => putInWords(fault, SENTENCES, { seats: game?.players }));
