// Asks what the chosen options come to, and makes each control follow its remark.

const touched = new Set();

export function ask() {
  for (const box of document.querySelectorAll("[data-options]")) {
    if (!box.closest("fieldset:disabled")) box.dispatchEvent(new Event("ask", { bubbles: true }));
  }
}

// A suggestion replaces only the one before it, and never what is being typed.
function suggest(control, suggested) {
  const before = control.dataset.suggested;
  control.dataset.suggested = suggested;
  if (suggested === before || control.value !== before) return;
  if (touched.has(control) || control === document.activeElement) return;
  control.value = suggested;
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

function follow(option) {
  const remark = option.querySelector("[data-remark]");
  const control = option.querySelector("[name]");
  option.hidden = "idle" in remark.dataset && control !== document.activeElement;
  control.setAttribute("aria-invalid", !remark.hidden);
  suggest(control, remark.dataset.suggested);
}

export function followRemarks(box) {
  box.querySelectorAll("[data-option]").forEach(follow);
  for (const group of box.querySelectorAll("[data-group]")) {
    group.hidden = !group.querySelector("[data-option]:not([hidden])");
  }
  touched.clear();
  box.dispatchEvent(new Event("remarked", { bubbles: true }));
}

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful && target.matches("[data-options]")) followRemarks(target);
});
document.addEventListener("input", ({ target }) => touched.add(target));
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-option] *, [name=players]")) ask();
});
addEventListener("online", ask);
