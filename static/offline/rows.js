// A row's two spellings: as in the game record, and as a form's fields.
import { rowOf } from "../table/game.js";
import { kit } from "./kit.js";

export function recordOf(kind, fields) {
  const { fields: own, switches } = kit.games[kind];
  const wanted = [...own, "points", "adjust", "hands", "dealer"];
  const given = Object.entries(rowOf(fields)).filter(([name, it]) => wanted.includes(name) && it !== null);
  const record = Object.fromEntries(given);
  for (const name of switches) if (name in record) record[name] = Boolean(record[name]);
  return fields.note ? { ...record, note: `${fields.note}` } : record;
}

export function fieldsOf(record) {
  const fields = {};
  for (const [name, value] of Object.entries(record)) {
    if (typeof value !== "object") fields[name] = value === true ? "1" : `${value || +value}`;
    else
      for (const [at, each] of Object.entries(value))
        fields[Array.isArray(value) ? `${name}-${at}` : at] = `${each}`;
  }
  // Points with a reason are the table's ruling.
  return record.points && record.note ? { ...fields, ruled: "1" } : fields;
}

const spelt = (record) => `${Object.entries(fieldsOf(record)).sort()}`;
export const isSame = (record, other) => spelt(record) === spelt(other);

export const entryOf = ({ dealer: _dealer, note: _note, ...entry }) => entry;
