// Keyboard shortcuts. A key presses the visible button that shows it.

function shortcuts(session) {
  const steps = { j: 1, k: -1 };
  return (event) => {
    const [target] = event.composedPath();
    const typing = target.matches?.("textarea, select, input:not([type=checkbox], [type=range])");
    if (typing && event.key === "Escape") target.blur();
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (session.root.querySelector("dialog[open]")) return;
    const letter = event.key.toLowerCase();
    const key = event.shiftKey && /^[a-z]$/.test(letter) ? `⇧${letter}` : letter;
    const keyed = [...session.root.querySelectorAll("[data-key]")];
    const control = keyed.find((node) => node.dataset.key === key && node.checkVisibility());
    if (!control && !steps[key]) return;
    event.preventDefault();
    event.stopPropagation(); // Streamlit has shortcuts of its own.
    if (steps[key]) session.emit("step", steps[key]);
    else if (control.matches("input")) control.focus();
    else if (!event.repeat) control.click();
  };
}
