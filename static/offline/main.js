// Starts the phone's own page: the pocket edition, or a club whose server didn't answer.
import { start } from "../core/start.js";
import { recall } from "../table/keys.js";
import { getReady } from "./alone.js";
import { clubAt } from "./club.js";
import { ROOT, isPocket, loadKit } from "./kit.js";
import { addressOf } from "./routes.js";
import { go } from "./screen.js";

const offered = document.querySelector("meta[name=languages]").content.split(" ");
const wanted = [isPocket ? recall("language") : clubAt()?.language, ...navigator.languages];
const language = wanted.map((tag) => (tag || "").slice(0, 2)).find((code) => offered.includes(code));

navigator.serviceWorker?.register(`${ROOT}worker.js`).catch(() => null);
start([loadKit(language || "en").then(getReady)], () => go(addressOf(location.href), "replaceState"));
