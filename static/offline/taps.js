// Takes over the links that lead to another page of this site, and the forms that are posted.

let pressed = null;

// The oldest phones don't say which button sent a form.
addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);

// `follow` may give false, to leave it to the browser.
export function whenFollowed(follow) {
  addEventListener("click", (tap) => {
    const link = tap.target.closest("a[href]:not([download]):not([target])");
    if (!link || tap.defaultPrevented || tap.ctrlKey || tap.metaKey || tap.shiftKey) return;
    const page = ({ href }) => href.split("#")[0];
    if (link.protocol !== location.protocol || link.host !== location.host) return;
    if (link.hash && page(link) === page(location)) return;
    if (follow(link) !== false) tap.preventDefault();
  });
}

export function whenSent(send) {
  addEventListener("submit", (event) => {
    const form = event.target,
      button = event.isTrusted && pressed?.form === form && pressed.type === "submit" && pressed;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    const action = (button && button.getAttribute("formaction")) || form.getAttribute("action") || location.href;
    const chosen = button && button.name ? [[button.name, button.value]] : [];
    // Of two fields with one name, the server reads the first.
    const fields = Object.fromEntries([...chosen, ...new FormData(form)].reverse());
    if (send({ form, button, action, fields }) !== false) event.preventDefault();
  });
}
