// One claim's card. What was said, what was published and what the model thinks each get a box.

function card(sentence, others) {
  const [best] = sentence.matches;
  return [
    spokenBox(sentence, others),
    ...factCheckBoxes(sentence),
    best && modelBox(sentence, best),
    labelBox(sentence),
  ].filter(Boolean);
}

function box(kind, heading, ...children) {
  return element("section", `box ${kind}`, element("h3", "", heading), ...children);
}

function spokenBox(sentence, others) {
  const again = others.map((other) => element("li", "", byline(other), ` ${other.text}`));
  return box(
    "spoken",
    "Said in this debate",
    sentence.context.length > 0 && element("p", "quiet context", sentence.context.join(" ")),
    element("blockquote", "", sentence.text),
    byline(sentence),
    again.length > 0 && [element("h4", "", "Also said"), element("ul", "repeats", again)],
  );
}

function factCheckBoxes(sentence) {
  if (sentence.matches.length > 0) return sentence.matches.map(factCheckBox);
  const note = sentence.matched ? "No earlier fact-check found." : "Searching the archive…";
  return [box("published", "Earlier fact-check", element("p", "", note))];
}

function factCheckBox(match) {
  const same = match.relation === "same";
  const link = match.url && element("a", "", "Read the fact-check");
  if (link) Object.assign(link, { href: match.url, target: "_blank", rel: "noopener noreferrer" });
  const cautions = match.cautions.map((caution) => element("li", "", caution));
  return box(
    `published ${match.relation}`,
    same ? "Earlier fact-check of the same claim" : "Related fact-check: the claim may differ",
    !same &&
      element(
        "div",
        "cautions",
        element("b", "", "Do not read its rating as a rating of what was just said."),
        cautions.length > 0 && element("ul", "", cautions),
      ),
    element("blockquote", "", match.claim),
    element("p", "byline", element("b", "", match.speaker || "Speaker not recorded")),
    element(
      "p",
      "ruling",
      `${match.publisher} rated that claim `,
      element("b", "rating", match.rating),
      ` on ${longDate(match.published)}. `,
      link,
    ),
  );
}

function modelBox(sentence, best) {
  if (!sentence.done) return box("model", "Model", element("p", "", "Reading the article…"));
  const { label, note, review } = sentence.verdict;
  const evidence = best.evidence.map((text) => element("li", "", text));
  return box(
    "model",
    "Model verdict (Transformer-XH)",
    label && element("p", review ? "verdict tag warning" : "verdict", label),
    element("p", "quiet", note),
    evidence.length > 0 && [
      element("h4", "", "Evidence that the model chose from the first fact-check's article"),
      element("ul", "evidence", evidence),
    ],
  );
}

function labelBox({ inl, worthiness }) {
  const facts = [
    ["Check-worthy", `${Math.round(100 * worthiness)}%`],
    ["Factuality", String(inl.factuality)],
    ["Opinion", String(inl.opinion)],
    ["Controversy", counted(inl.controversy, "issue")],
    ["Emotion", inl.emotion.toFixed(2)],
    ["Technicality", inl.technicality.toFixed(2)],
  ];
  const cells = facts.map(([name, value]) =>
    element("div", "", element("dt", "quiet", name), element("dd", "", value)),
  );
  return box(
    "inl",
    "Information Nutritional Label",
    element("dl", "", cells),
    element("p", "quiet", "These describe the wording, not whether the claim is true."),
  );
}
