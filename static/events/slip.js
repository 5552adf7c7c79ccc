// Gives a slip's totals the number pad. That may have no minus, so each gets a key for one.
import { start } from "../core/start.js";

start([], () => {
  for (const key of document.querySelectorAll("[data-minus]")) {
    const total = document.getElementById(key.dataset.minus);
    total.inputMode = "numeric";
    key.addEventListener("click", () => {
      const digits = total.value.trim().replace(/^[-−–]/, "");
      total.value = digits === total.value.trim() ? `−${digits}` : digits;
      total.focus();
    });
  }
  // A field that has the focus already would keep the keyboard that it opened with.
  document.querySelector("#slip [data-first]")?.focus();
});
