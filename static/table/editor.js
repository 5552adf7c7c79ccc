// The pad on the pages that correct or insert a hand, where it posts as a plain form.
import { isScripted } from "../core/start.js";
import { comingHand, game } from "./game.js";
import { all, byId, guardTappedKey, put } from "./keys.js";

export function startEditor(rules, pad) {
  const form = byId("entry"),
    details = byId("details");
  const view = comingHand(rules, JSON.parse(form.dataset.sheet));
  const dealer = document.querySelector("[name=dealer]");
  const draft = Object.keys(game.entered).length ? pad.fromFields(game.entered) : pad.start(view);

  function draw() {
    view.dealer = +dealer.value;
    pad.draw(draft, view);
  }

  function submit(fields) {
    for (const earlier of all(".sent", form)) earlier.remove();
    const note = document.querySelector("#details [name=note]");
    const sent = { ...fields, dealer: dealer.value, note: (note && note.value) || fields.note || "" };
    for (const answer of all("[name=vouched]:checked")) sent.vouched = answer.value;
    for (const [name, value] of Object.entries(sent)) {
      const field = document.createElement("input");
      form.append(Object.assign(field, { className: "sent", type: "hidden", name, value }));
    }
    for (const plain of all("[data-unscripted] [name]", form)) plain.disabled = true;
    // `requestSubmit`, which would say so itself, is newer than the oldest phones.
    if (form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }))) form.submit();
  }

  // A hand that is left as it was isn't judged again: only its dealer and note are sent.
  const untouched = JSON.stringify(draft),
    isUntouched = () => details && JSON.stringify(draft) === untouched && !form.dataset.unsaved;

  function act(action, value) {
    if (action === "save" && !value && isUntouched()) return submit({});
    const { save, shifts } = pad.tap(draft, action, value, view) || {};
    draw();
    if (save || shifts) guardTappedKey();
    // Without the server there is nobody else to say what is miscounted.
    if (save?.gap && byId("miscount")) put(byId("miscount"), save.gap);
    else if (save) submit(save.fields);
    if (byId("unfinished")) byId("unfinished").hidden = action !== "save" || Boolean(save);
  }

  form.onclick = (tap) => {
    const key = tap.target.closest("[data-do]");
    if (key) act(key.dataset.do, key.value);
  };
  // Enter would otherwise send the plain fields, which are out of sight.
  form.onsubmit = ({ isTrusted }) => !(isTrusted && isScripted());
  if (details) {
    details.onsubmit = (saving) => {
      if (!isScripted()) return;
      saving.preventDefault();
      act("save");
    };
  }
  dealer.onchange = draw;
  draw();
  form.dataset.ready = "";
}
