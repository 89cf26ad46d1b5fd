// The threshold, the watchlist and the speakers, for everyone on the event.

import { element } from "../../common/elements.js";
import { speakerOf } from "../describe.js";
import { openForm, renaming, saveChanges } from "./dialog.js";

/** @import { Change, Sentence } from "../../common/messages.js" */
/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function openSettings(session) {
  const { version, watchlist } = session.desk;
  const threshold = Math.round(100 * (session.desk.threshold ?? session.summary?.threshold ?? 0.5));
  /** @type {Map<string, Sentence>} */
  const labels = new Map();
  const inOrder = [...session.sentences.values()].sort((one, other) => one.seq - other.seq);
  for (const said of inOrder) if (said.label && !said.moved) labels.set(said.label, said);
  const speakers = [...labels].map(([label, said]) => speakerRow(label, said, version));

  const fields = openForm(session, "settings-dialog", ({ worth, terms }) => {
    /** @type {Change[]} */
    const changes = [];
    if (worth.valueAsNumber !== threshold) {
      changes.push({ action: { kind: "threshold", worthiness: worth.valueAsNumber / 100 }, seen: version });
    }
    changes.push(...watchlistChanges(session, watchlist, terms.value), ...speakers.flatMap((row) => row.changes()));
    return saveChanges(session, "settings-dialog", changes);
  });
  function showShare() {
    fields.share.value = `${fields.worth.value}%`;
  }
  fields.worth.valueAsNumber = threshold;
  fields.worth.oninput = showShare;
  showShare();
  fields.terms.value = watchlist.join("\n");
  session.byId("settings-speakers").replaceChildren(...speakers.map(({ node }) => node));
}

/**
 * @param {string} label
 * @param {Sentence} said Any sentence under that label.
 * @param {number} seen
 */
function speakerRow(label, said, seen) {
  const [name, moderates] = [element("input"), element("input")];
  Object.assign(name, { value: speakerOf(said), ariaLabel: `Name of ${label}`, maxLength: 200 });
  Object.assign(moderates, { type: "checkbox", checked: said.moderator, ariaLabel: `${label} moderates` });
  return {
    node: element("div", "speaker", element("span", "", label), name, element("label", "", moderates, " Moderator")),
    changes() {
      /** @type {Change[]} */
      const changes = [];
      const typed = name.value.trim();
      if (typed && typed !== said.speaker) changes.push(renaming(label, typed, seen));
      if (moderates.checked !== said.moderator) {
        changes.push({ action: { kind: "moderator", label, moderates: moderates.checked }, seen });
      }
      return changes;
    },
  };
}

/**
 * What was added and removed here is applied to the list as it is now. "200,000" is one term.
 * @param {Session} session
 * @param {string[]} before The list when the dialog opened.
 * @param {string} text
 * @returns {Change[]}
 */
function watchlistChanges(session, before, text) {
  const typed = text.split(/\n|(?<!\d),|,(?!\d)/).flatMap((term) => term.trim() || []);
  if (typed.join("\n") === before.join("\n")) return [];
  const kept = session.desk.watchlist.filter((term) => typed.includes(term) || !before.includes(term));
  const terms = [...new Set([...kept, ...typed.filter((term) => !before.includes(term))])];
  return [{ action: { kind: "watch", terms }, seen: session.desk.version }];
}
