// How the options change what the pad, the set-up and the rulebook say of the `standard` game at
// this size of table. A test holds it to the engine.
import { cardFace } from "../../engine/reasons.js";
import { explain, listed } from "../../offline/wording.js";

const MOST_POINT_KEYS = 27;
const isHeart = (card) => card[1] === "H";
const faces = (cards) => listed(cards.map(cardFace));

function layoutOf({ named, worth, hearts, handTotal, bonus, ways }, options) {
  const spots = named.filter(isHeart).length === hearts ? named.filter(isHeart) : [];
  const bySuit = (suit) => named.filter((card) => card[1] === suit && !spots.includes(card));
  return {
    faces: Object.fromEntries(named.map((card) => [card, cardFace(card)])),
    worth: Object.fromEntries(named.map((card) => [card, worth[card]])),
    asked: [..."SDH"].flatMap(bySuit),
    spots,
    total: handTotal,
    digits: Boolean(bonus) || handTotal > MOST_POINT_KEYS,
    moon: ways.length > 0,
    choice: ways.length > 1,
    sun: options.sun && ways.length > 0,
  };
}

export function factsOf(rules, options, standard) {
  const { worth, bonus = null, loose, ways, penalties, moonWorth } = rules;
  const extras = Object.keys(worth).filter((card) => worth[card] > 0 && !isHeart(card));
  const needed = bonus && !loose ? [bonus] : [];
  const idle = {
    ...Object.fromEntries(standard.idle.map((name) => [name, true])),
    moon: options.partners,
    moon_points: !ways.length,
    sun: !ways.length,
    moon_needs_bonus: !ways.length || !bonus,
  };
  const facts = {
    ...worth,
    passes: rules.passing(0) !== "none",
    opening_card: options.opening === "lowest_club" ? standard.facts.opening_card : null,
    extras: faces(extras),
    needs_bonus: needed.length > 0,
    moon_cards: faces([...extras, ...needed]),
    bonus: bonus && cardFace(bonus),
    bonus_worth: bonus && worth[bonus],
    penalty_total: penalties,
    hand_total: rules.handTotal,
    moon: ways.length ? options.moon : null,
    moon_worth: moonWorth,
    sun_worth: 2 * moonWorth,
    half: Math.floor(options.target / 2),
  };
  return { layout: layoutOf(rules, options), facts, idle: Object.keys(idle).filter((name) => idle[name]) };
}

// What each side took, where a side is one player.
export function bySide({ sides, players }, { hearts, cards = {} }) {
  if (sides.length < players) return null;
  return hearts.map((count, seat) => {
    const named = Object.keys(cards).filter((card) => cards[card] === seat),
      plain = count - named.filter(isHeart).length;
    return [...(plain ? [`${plain}×♥`] : []), ...named.map(cardFace)].join(" ");
  });
}

export function cheerOf(_rules, { remarks }, names) {
  const moon = remarks.find(({ rule }) => rule === "hearts.moon");
  return moon && { seat: moon.figures.seat, icon: "moon", words: explain(moon, names) };
}
