// On the page after leaving or deleting a club: forgets the copy of it.
import { forgetClub } from "./store.js";

forgetClub(document.querySelector("script[data-left]").dataset.left);
