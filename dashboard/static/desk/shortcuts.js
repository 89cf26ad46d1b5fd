// Keyboard shortcuts. A key presses the visible button that shows it.

/** @import { Session } from "./session.js" */

const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=range])";
const STEPS = new Map([
  ["j", 1],
  ["k", -1],
]);

/**
 * @param {Session} session
 * @returns {(event: KeyboardEvent) => void}
 */
export function shortcutHandler(session) {
  return (event) => {
    const [target] = event.composedPath();
    const typing = target instanceof HTMLElement && target.matches(TEXT_FIELDS);
    if (typing && event.key === "Escape") target.blur();
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (session.root.querySelector("dialog[open]")) return;
    const letter = event.key.toLowerCase();
    const key = event.shiftKey && /^[a-z]$/.test(letter) ? `⇧${letter}` : letter;
    /** @type {NodeListOf<HTMLElement>} */
    const controls = session.root.querySelectorAll("[data-key]");
    const control = [...controls].find((node) => node.dataset.key === key && node.checkVisibility());
    if (!control && !STEPS.has(key)) return;
    event.preventDefault();
    event.stopPropagation(); // Streamlit has shortcuts of its own.
    if (!control) session.emit("step", STEPS.get(key));
    else if (control.matches("input")) control.focus();
    else if (!event.repeat) control.click();
  };
}
