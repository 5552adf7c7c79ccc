// Starts the pad of a page that corrects or inserts a hand.
import { start } from "../core/start.js";
import { startEditor } from "./editor.js";
import { load, loadRules } from "./game.js";

start([loadRules(), load("pad")], (rules, { createPad }) => startEditor(rules, createPad(rules)));
