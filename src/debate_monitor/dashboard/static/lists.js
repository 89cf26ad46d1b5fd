// The rows of the transcript and of the claim list. Neither shows a rating or a verdict: those
// appear only on the card, next to the wording that they are about.

function transcriptRow(sentence, opensTurn) {
  const words = element(sentence.flagged ? "mark" : "span", "", sentence.text);
  const row = element("p", "sentence", opensTurn && byline(sentence), words);
  if (sentence.flagged) row.dataset.claim = sentence.id;
  return row;
}

// A claim and its repeats share one row, which opens the one with the strongest match.
function groupClaims(sentences) {
  const groups = new Map();
  for (const sentence of sentences.filter(({ flagged }) => flagged)) {
    const first = sentence.repeatOf ?? sentence.id;
    groups.set(first, [...(groups.get(first) ?? []), sentence]);
  }
  const worth = (group) => Math.max(...group.map(({ worthiness }) => worthiness));
  return [...groups.values()]
    .map((group) => ({ group, worth: worth(group), lead: group.find(isChecked) ?? group[0] }))
    .sort((one, other) => other.worth - one.worth);
}

function isChecked(sentence) {
  return sentence.matches[0]?.relation === "same";
}

function matchTag(sentence) {
  if (!sentence.matched) return element("span", "tag", "Searching…");
  if (isChecked(sentence)) return element("span", "tag same", "= Checked before");
  if (sentence.matches.length > 0) return element("span", "tag related", "≈ Related fact-check");
  return element("span", "tag", "No earlier fact-check");
}

function speakersOf(group) {
  const speakers = new Set(group.map(({ speaker }) => speaker || "an unknown speaker"));
  return speakers.size > 1 ? `, by ${[...speakers].join(" and ")}` : "";
}

function claimRow({ group, worth, lead }) {
  const button = element(
    "button",
    "claim",
    element("span", "heading", byline(lead), element("span", "quiet", `${Math.round(100 * worth)}% check-worthy`)),
    element("span", "words", lead.text),
    element("span", "tags", matchTag(lead), group.length > 1 && element("span", "tag", `Said ${group.length} times${speakersOf(group)}`)),
  );
  button.dataset.claim = lead.id;
  return element("li", "", button);
}
