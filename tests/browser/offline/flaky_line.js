// Scores and corrects at random, over a line that loses requests and replies. Resolves to the hands
// as the table meant them, and throws as soon as the phone shows any others.
async ({ id, seed, turns }) => {
  const folder = document.querySelector("script[src$='offline/main.js']").src.replace("main.js", "");
  const parts = ["changes", "sending", "store", "table"].map((name) => import(`${folder}${name}.js`));
  const phone = Object.assign({}, ...(await Promise.all(parts)));
  const below = (limit) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * limit);
  const table = () => phone.tableOf(phone.gameOf(id)),
    club = phone.gameOf(id).club,
    told = [];
  const entryOf = ({ hearts, cards }) => ({ hearts, cards });
  const meant = table().game.rows.map(({ record }) => entryOf(record));
  const line = window.fetch;
  let isFlaky = true;

  window.fetch = async (...request) => {
    const fate = isFlaky ? below(8) : 2;
    told.push(`${request[0].split("/").pop()}${[" lost", " unanswered"][fate] || ""}`);
    if (fate === 0) throw new TypeError("Lost");
    const reply = await line(...request);
    if (fate === 1) throw new TypeError("Unanswered");
    return reply;
  };

  function deal() {
    const hearts = [0, 0, 0, 0];
    for (let card = 0; card < 13; card++) hearts[below(4)]++;
    return { hearts, cards: { QS: below(4) } };
  }

  function play(entry = deal()) {
    phone.addHand(id, phone.newTicket(phone.gameOf(id)), { ...entry, dealer: table().dealer });
    meant.push(entry);
  }

  function undo() {
    phone.takeOut(id, table().game.rows.pop(), { how: "undo" });
    return meant.pop();
  }

  const moves = {
    play: () => play(),
    undo,
    again: () => play(undo()),
    correct: (at, row) => phone.correct(id, row, { ...(meant[at] = deal()), dealer: row.record.dealer }),
    delete(at, row) {
      phone.takeOut(id, row, { how: "delete", moveDeals: below(2) });
      meant.splice(at, 1);
    },
    insert(at, row) {
      meant.splice(at, 0, deal());
      phone.addRow(id, { ...meant[at], dealer: row.record.dealer }, row, below(2));
    },
    send: () => phone.sendAll(club),
  };
  const names = ["play", "play", "play", "send", "send", ...Object.keys(moves)];

  function check() {
    const shown = table().game.rows.map(({ record }) => entryOf(record));
    if (phone.gameOf(id).held !== undefined) throw new Error(`A question after ${told}`);
    if (JSON.stringify(shown) !== JSON.stringify(meant)) throw new Error(`Other hands after ${told}`);
  }

  for (let turn = 0; turn < turns; turn++) {
    const name = meant.length ? names[below(names.length)] : "play",
      at = below(meant.length);
    told.push(`${name.toUpperCase()} ${at}`);
    await moves[name](at, table().game.rows[at]);
    check();
  }
  isFlaky = false;
  await phone.sendAll(club);
  check();
  return meant;
}
