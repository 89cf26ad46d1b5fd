// How a sentence and a fact-check are described, wherever on the desk they appear.

import { element, link } from "../common/elements.js";
import { clock, longDate } from "../common/format.js";

/** @import { FactCheck, Sentence } from "../common/messages.js" */

/** @param {Sentence} sentence */
export function speakerOf(sentence) {
  return sentence.speaker || "Unknown speaker";
}

/** @param {Sentence} sentence */
export function byline(sentence) {
  const when = clock(sentence.start) || `sentence ${sentence.seq}`;
  const role = sentence.moderator ? " · moderator" : "";
  return element("span", "byline", element("b", "", speakerOf(sentence)), element("span", "quiet", ` ${when}${role}`));
}

/**
 * A published rating never appears without the wording, speaker and date that it is of.
 * @param {FactCheck} factCheck
 */
export function ruling({ source, rating, link: address }) {
  return [
    element("blockquote", "", source.claim),
    element(
      "p",
      "ruling",
      element("b", "", source.speaker || "Speaker not recorded"),
      ` · ${source.publisher} rated that claim `,
      element("b", "rating", rating),
      ` on ${longDate(source.published)}. `,
      address && link("Read the fact-check", address),
    ),
  ];
}
