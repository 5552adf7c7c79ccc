// A reason as a sentence, as `wording/reasons.py` puts it. It needs no page.

const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const cardFace = ([rank, suit]) => `${rank === "T" ? 10 : rank}${SIGNS[suit] || suit}`;

// A sentence that turns on a figure has that figure's name, and its forms for none, one and more.
export function putInWords({ message, kind, figures }, sentences, { seats = [], sides = [] } = {}) {
  if (message) return message;
  const [first, ...forms] = [sentences[kind]].flat();
  const said = { ...figures, card: figures.card && cardFace(figures.card) };
  said.name = "side" in figures ? sides[figures.side] : seats[figures.seat];
  const spelt = (value) => (typeof value === "number" ? `${value}`.replace("-", "−") : value ?? "…");
  const sentence = forms.length ? forms[Math.min(+figures[first] || 0, 2)] : first;
  return sentence.replace(/%\((\w+)\)s/g, (_all, name) => spelt(said[name]));
}
