// The second click of a double click must not land on whatever the first one put under the
// pointer: a dialog, the page behind a dialog, or a button that now means something else.

const DOUBLE_CLICK_MILLISECONDS = 500;
const DOUBLE_CLICK_PIXELS = 8;

function doubleClicks(session) {
  let first;
  function check(event) {
    if (event.detail === 0) return; // A key pressed it.
    const { timeStamp, clientX: x, clientY: y } = event;
    const pressed = event.target.closest("button:not(.claim)");
    const soon = first && timeStamp - first.timeStamp < DOUBLE_CLICK_MILLISECONDS;
    const again = soon && Math.hypot(x - first.x, y - first.y) < DOUBLE_CLICK_PIXELS;
    if (again && (pressed !== first.pressed || pressed.textContent !== first.label)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = pressed && { pressed, label: pressed.textContent, timeStamp, x, y };
    }
  }
  session.root.addEventListener("click", check, true);
  session.root.addEventListener("input", () => (first = null), true);
  session.on("chosen", () => (first = null));
}
