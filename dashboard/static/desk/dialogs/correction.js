// Corrects a sentence's words or its speaker.

import { speakerOf } from "../describe.js";
import { openForm, renaming, saveChanges } from "./dialog.js";

/** @import { Change } from "../../common/messages.js" */
/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function openCorrection(session) {
  const before = session.sentence;
  if (!before) return;
  const { version } = session.desk;
  const fields = openForm(session, "correct-dialog", ({ text, speaker, everywhere }) => {
    const words = text.value.trim().split(/\s+/).join(" ");
    const name = speaker.value.trim();
    /** @type {{text?: string, speaker?: string}} */
    const corrected = {};
    if (words !== before.text) corrected.text = words;
    // A name that was given to this sentence alone hides its label's.
    if (name && name !== before.speaker && (before.moved || !everywhere.checked)) corrected.speaker = name;
    /** @type {Change[]} */
    const changes = [];
    if (Object.keys(corrected).length > 0) {
      changes.push({ action: { kind: "correct", sentence: before.id, ...corrected }, seen: before.version });
    }
    if (name && everywhere.checked && before.label) changes.push(renaming(before.label, name, version));
    return saveChanges(session, "correct-dialog", changes);
  });
  fields.text.value = before.text;
  fields.speaker.value = (before.named && before.speaker) || "";
  fields.everywhere.checked = Boolean(before.label) && !before.named;
  session.byId("everywhere").hidden = !before.label;
  session.byId("correct-label").textContent = before.label;
  const known = new Set([...session.sentences.values()].filter(({ named }) => named).map(speakerOf));
  session.byId("speakers").replaceChildren(...[...known].map((name) => new Option(name)));
}
