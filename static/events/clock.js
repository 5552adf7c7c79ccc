// Counts a round's clock down from what the server said, as a phone's own time may be wrong.

const ends = new WeakMap();

function tick() {
  for (const face of document.querySelectorAll("[data-seconds-left]")) {
    if (!ends.has(face)) ends.set(face, Date.now() + 1000 * face.dataset.secondsLeft);
    const left = Math.ceil((ends.get(face) - Date.now()) / 1000),
      time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`,
      text = left > 0 ? time : face.dataset.runOut;
    if (face.textContent !== text) face.textContent = text;
    face.parentNode.classList.toggle("run-out", left <= 0);
  }
}

tick();
setInterval(tick, 250);
