// A simple search of the rulebook: by the beginnings of words, the rarer the weightier.

const [MOST, STEM] = [5, 4];
const wordsOf = (text) => text.toLowerCase().replace(/\ufe0e/g, "").match(/[\p{L}\p{N}]+|[♠♣♥♦]/gu) || [];

// A word matches its own inflections, whichever of the two is the longer.
function isAlike(asked, word) {
  const shared = [...asked, null].findIndex((letter, at) => letter !== word[at]);
  if (asked === word || /\d/.test(asked)) return asked === word;
  return shared >= Math.max(Math.min(STEM, Math.max(asked.length, 3)), Math.min(asked.length, word.length) - 2);
}

export function findRules(question, { books, notes }) {
  const rules = Object.values(books).flatMap((book) =>
    book.contents.map((rule) => {
      const { title, question: asks, answer, more, reading } = book.article(rule),
        agreed = (notes[rule] || []).map(({ text }) => text);
      const parts = [[6, [title]], [3, [asks, ...agreed]], [2, answer], [1, [...more, ...reading]]];
      return { rule, score: 0, parts: parts.map(([weight, lines]) => [weight, wordsOf(lines.join(" "))]) };
    }),
  );
  for (const asked of new Set(wordsOf(question.slice(0, 200)))) {
    const has = ([, words]) => words.some((word) => isAlike(asked, word));
    const found = rules.filter(({ parts }) => parts.some(has));
    for (const each of found) each.score += each.parts.find(has)[0] * Math.log(1 + rules.length / found.length) ** 2;
  }
  const best = rules.filter(({ score }) => score).sort((one, other) => other.score - one.score);
  return best.slice(0, MOST).map(({ rule }) => rule);
}
