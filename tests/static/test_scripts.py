import pytest

from companion.web.core.assets import files
from tests.static.scripts import EDITION, parse, too_new

# Each is used only where the browser has it, or is the script's own name for something else.
HARMLESS = {
    "core/sharing.js": {"navigator.canShare"},
    "engine/reasons.js": {".side"},
    "games/hearts/keys.js": {".side"},
    "offline/alone.js": {".address", "beforeunload event"},
    "offline/files.js": {"navigator.canShare"},
    "offline/jinja.js": {"javascript.builtins.Iterator.map"},
    "offline/views/home.js": {".address"},
    "offline/views/setup-form.js": {".locale"},
    "offline/wording.js": {".locale"},
    "screen/screen.js": {
        ".requestFullscreen",
        "document.fullscreenElement",
        "document.fullscreenEnabled",
        "fullscreenchange event",
        "navigator.wakeLock",
    },
    "table/board.js": {".hand"},
    "table/installed.js": {"navigator.storage", ".persist", "navigator.wakeLock"},
    "table/main.js": {".install"},
    "table/outbox.js": {"beforeunload event"},
    "table/prospects.js": {".side"},
    "vendor/htmx.min.js": {
        ".delay",
        ".moveBefore",
        "Document.parseHTMLUnsafe",
        "document.startViewTransition",
    },
}
TOO_NEW = [
    "class Pad { keys = [] }",
    "a ??= 1",
    "await a",
    "a = 1n",
    "a = /(?<=b)c/",
    "a = new RegExp('(?<!b)c')",
    "export * as a from './a.js'",
    "a.replaceChildren()",
    "a.at(-1); b = { at: 1 }",
    "a.replaceAll('b', 'c')",
    "a.requestSubmit()",
    "a.findLast(b)",
    "structuredClone(a)",
    "window.requestIdleCallback(a)",
    "new BroadcastChannel('a')",
    "Object.hasOwn(a, 'b')",
    "AbortSignal.timeout(1)",
    "crypto.randomUUID()",
    "a.querySelector(':is(b, c)')",
    "a.closest(`b:has(${c})`)",
    "matchMedia('print').addEventListener('change', a)",
    "a.onsubmit = ({ submitter }) => submitter",
    "a.values().map(b)",
    "addEventListener('scrollend', a)",
]


def as_module(text):
    return {"text": text, "ecmaVersion": EDITION, "sourceType": "module"}


@pytest.fixture(scope="module")
def scripts():
    return {name: text.decode() for name, text in files().items() if name.endswith(".js")}


def test_every_script_runs_on_the_oldest_phones(scripts):
    trees = parse({name: as_module(text) for name, text in scripts.items()})
    found = {name: too_new(tree) - HARMLESS.get(name, set()) for name, tree in trees.items()}
    assert {name: new for name, new in found.items() if new} == {}


def test_the_guard_is_es5(scripts):
    [tree] = parse({"guard": {"text": scripts["core/guard.js"], "ecmaVersion": 5}}).values()
    assert too_new(tree) == set()


def test_the_check_tells_new_from_old():
    old = "a?.b ?? Object.values(c).map((d) => d.closest(':not(e)').append(import.meta.url))"
    trees = parse({text: as_module(text) for text in (*TOO_NEW, old)})
    assert [text for text, tree in trees.items() if not too_new(tree)] == [old]
