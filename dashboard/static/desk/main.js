// Starts the parts of the page. Each listens to the session, and keeps its own pane in step.

import { startActions } from "./actions.js";
import { startCard } from "./card.js";
import { guardDoubleClicks } from "./double-clicks.js";
import { startHeader } from "./header.js";
import { startPlayback } from "./playback.js";
import { startQueue } from "./queue.js";
import { Session } from "./session.js";
import { shortcutHandler } from "./shortcuts.js";
import { startTranscript } from "./transcript.js";

/**
 * @param {ShadowRoot} root
 * @returns {() => void} A function that stops it.
 */
export function startDesk(root) {
  const session = new Session(root);
  const parts = [startHeader, startTranscript, startQueue, startCard, startActions, startPlayback, guardDoubleClicks];
  for (const start of parts) start(session);
  const onKey = shortcutHandler(session);
  window.addEventListener("keydown", onKey, true);
  session.connect();
  return () => {
    session.disconnect();
    window.removeEventListener("keydown", onKey, true);
  };
}
