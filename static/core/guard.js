// On every page, in ES5 so that it runs where the other scripts can't.

// A page is plain until its root has `data-scripts=on`. That is set here, before anything is drawn,
// and taken back if the page's own script (see start.js) is late or fails.
(function () {
  var PATIENCE = 4000,
    root = document.documentElement;

  // A plain form can't send what waits in storage, so it says that something does.
  function warn() {
    var warning = document.querySelector("[data-if-stored]");
    try {
      warning.hidden = !localStorage.getItem(warning.getAttribute("data-if-stored"));
    } catch (_) {}
  }

  function giveUp() {
    // What the phone draws by itself has no plain form to fall back on.
    if (root.hasAttribute("data-alone")) return;
    root.setAttribute("data-scripts", "off");
    warn();
  }

  // Browsers and their add-ons put scripts of their own in a page, which may fail too.
  function failed(source) {
    if (/\/static\//.test(source)) giveUp();
  }

  if (!root.hasAttribute("data-scripts")) root.setAttribute("data-scripts", "on");
  addEventListener("error", function (error) {
    failed(error.filename);
  });
  addEventListener("unhandledrejection", function (rejection) {
    failed(rejection.reason && rejection.reason.stack);
  });
  // By now every script has run or failed, perhaps before this one came.
  addEventListener("load", function () {
    if (!root.hasAttribute("data-start")) giveUp();
  });
  setTimeout(function () {
    if (root.getAttribute("data-start") !== "done") giveUp();
  }, PATIENCE);
  document.addEventListener("readystatechange", warn);
})();

// On plain HTTP, WebKit's Back brings a page back as it was left, despite `no-store`. It is loaded
// afresh, unless it holds something that the server hasn't taken. A page that keeps itself fresh
// cancels the "restored" event.
(function () {
  var answersPost = document.currentScript.hasAttribute("data-posted"),
    typed = answersPost,
    sent = false;

  // Storage names the page whose form has yet to lead to an ordinary page. It may be switched off.
  function setUnanswered(address) {
    try {
      sessionStorage.setItem("unanswered", address);
    } catch (_) {}
  }

  function isUnanswered() {
    try {
      return sessionStorage.getItem("unanswered") === location.href;
    } catch (_) {
      return false;
    }
  }

  function holdsInput() {
    return typed && (!sent || isUnanswered());
  }

  if (!answersPost) setUnanswered("");
  addEventListener("click", function (tap) {
    if (tap.target.closest("form[method=post] [type=button]")) typed = true;
  });
  addEventListener("input", function (input) {
    if (!input.target.closest("form[method=post]")) return;
    typed = true;
    sent = false;
  });
  addEventListener("submit", function (submit) {
    if (submit.defaultPrevented) return;
    sent = true;
    setUnanswered(location.href);
  });
  // WebKit would empty these on the way back.
  addEventListener("pagehide", function (hide) {
    if (!hide.persisted || !holdsInput()) return;
    document.querySelectorAll("[autocomplete=off]").forEach(function (each) {
      each.removeAttribute("autocomplete");
    });
  });
  addEventListener("pageshow", function (show) {
    if (!show.persisted || !dispatchEvent(new Event("restored", { cancelable: true }))) return;
    if (holdsInput()) return;
    // Reloading would post the form again.
    if (answersPost) location.replace(location.href.split("#")[0]);
    else location.reload();
  });
})();
