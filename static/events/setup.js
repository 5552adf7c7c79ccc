// Fills in the options from one of the club's house rules.
import { start } from "../core/start.js";
import { ask } from "../setup/options.js";

start([], () => {
  for (const button of document.querySelectorAll("[data-rule-set]")) {
    button.addEventListener("click", () => {
      for (const [name, text] of Object.entries(JSON.parse(button.dataset.ruleSet))) {
        button.form.elements[name].value = text;
      }
      ask();
    });
  }
});
