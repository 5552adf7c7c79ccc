// Keeps a part of an htmx page current. It has `hx-get`, `hx-trigger="look"` and
// `hx-swap="outerHTML"`, and its view answers with `nothing_new` until it has changed.
import { keepAsking, troubleWith } from "./waiting.js";

// In a hall there is always news. The more there is to draw, the longer the server and an old phone
// get to rest.
const REST = 1000,
  LETTERS_A_SECOND = 50000;

// `pause()` is the time between asks if the server can't wait.
export function keepLive(id, pause = () => REST) {
  let how, answered;
  const onPart = (name, act) =>
    addEventListener(name, (event) => event.target.id === id && act(event.detail, event), true);

  onPart("htmx:configRequest", (request) => {
    Object.assign(request.headers, how.headers);
    request.timeout = how.patience;
  });
  onPart("htmx:beforeSend", ({ xhr }) => {
    const tell = answered;
    how.stop.signal.onabort = () => xhr.abort();
    xhr.onloadend = () => {
      const trouble = troubleWith(xhr.status, xhr.getResponseHeader("Companion-Release"));
      // The club is gone or the link replaced, and the page itself will say which.
      if (trouble === "shutOut") location.reload();
      else tell({ status: xhr.status, trouble, rest: REST * Math.max(1, xhr.response.length / LETTERS_A_SECOND) });
    };
  });
  // A wait is also cut by leaving the page, so it is for the next ask to say that the line is lost.
  for (const failure of ["htmx:sendError", "htmx:timeout"])
    onPart(failure, (_, event) => how.seconds && event.stopPropagation());

  const ask = (asked) =>
    new Promise((resolve) => {
      [how, answered] = [asked, resolve];
      htmx.trigger(document.getElementById(id), "look");
    });
  keepAsking(ask, pause);
}
