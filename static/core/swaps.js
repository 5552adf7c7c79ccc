// The guard on every htmx request. The element that asked gets an "answered" event, whose detail is
// the trouble: null, "unreached" or "shutOut". Its `data-unreached` names a notice to show.
import { headers, troubleWith } from "./waiting.js";

function report(asker, trouble) {
  const noticed = asker.closest("[data-unreached]");
  if (noticed) document.getElementById(noticed.dataset.unreached).hidden = !trouble;
  asker.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: trouble }));
}

addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.headers, headers));
addEventListener("htmx:beforeOnLoad", (loading) => {
  const { xhr } = loading.detail;
  const trouble = troubleWith(xhr.status, xhr.getResponseHeader("Companion-Release"));
  if (trouble) loading.preventDefault();
  report(loading.target, trouble);
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  addEventListener(failure, ({ target }) => report(target, "unreached"));
}
