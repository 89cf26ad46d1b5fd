// One sentence's card. What was said, what was published, what the model thinks and what the
// desk decided each get a box of their own.

const CONTEXT = [3, 2, 1];

function card(session) {
  function show() {
    const { sentence } = session;
    session.part("card").hidden = !sentence;
    if (!sentence) return;
    const context = CONTEXT.map((back) => session.bySeq.get(sentence.seq - back)?.text ?? "").join(" ").trim();
    const first = sentence.repeatOf ?? sentence.id;
    const others = [...session.claims.values()]
      .filter((other) => other !== sentence && (other.repeatOf ?? other.id) === first)
      .sort((one, other) => one.seq - other.seq);
    const said = [sentence, ...others].map(({ id, text, speaker, moderator }) => [id, text, speaker, moderator]);
    const { id, matches, attached, matched, done, verdict, log, inl, worthiness } = sentence;
    render(session.part("said"), [said, context], () => spokenBox(session, context, others));
    render(session.part("checks"), [id, matches, attached, matched], () => factCheckBoxes(session));
    render(session.part("model"), [id, matches?.[0], done, verdict], () => modelBox(session));
    render(session.part("inl"), [inl, worthiness], () => labelBox(sentence));
    render(session.part("log"), [id, log], () => (log ?? []).toReversed().map(logLine));
  }

  session.on("sentences", show);
  session.on("chosen", () => {
    show();
    session.part("card-body").scrollTop = 0;
  });
}

function box(kind, heading, ...children) {
  return element("section", `box ${kind}`, element("h3", "", heading), ...children);
}

function spokenBox(session, context, others) {
  const { sentence } = session;
  const again = others.map((other) =>
    element("li", "", button([byline(other), ` ${other.text}`], () => session.choose(other.id), { kind: "plain" })),
  );
  return box(
    "spoken",
    "Said in this debate",
    context && element("p", "quiet small", context),
    element("blockquote", "", sentence.text),
    element("p", "", byline(sentence), " ", link("Link to this claim", session.address("/", { claim: sentence.id }))),
    sentence.original && element("p", "quiet small", `Corrected by the desk from: ${sentence.original}`),
    again.length > 0 && [element("h4", "", `Said ${again.length + 1} times. Also:`), element("ul", "repeats", again)],
  );
}

function factCheckBoxes(session) {
  const { matches, attached, matched, queued } = session.sentence;
  if (!queued) return box("published", "Earlier fact-check", element("p", "", "Flag this sentence to have it checked."));
  const note = matched ? "No earlier fact-check found." : "Searching the archive…";
  return [
    (!matched || attached.length === 0) && matches.length === 0 && box("published", "Earlier fact-check", element("p", "", note)),
    [...matches, ...attached.map((found) => ({ ...found, confirmed: true }))].map((match) => factCheckBox(session, match)),
    matched && element("div", "buttons", button("Nearest five fact-checks", () => openSearch(session))),
  ];
}

function ruling({ source, rating, link: address }) {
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

function factCheckBox(session, match) {
  const { relation = "attached", cautions = [], confirmed, source } = match;
  const headings = {
    same: "= Earlier fact-check of the same claim",
    related: "≈ Related fact-check: the claim may differ",
    attached: "Fact-check attached by the desk",
  };
  const decide = (kind) => () => session.decideOn(session.sentence, kind, { source, text: session.sentence.text });
  return box(
    `published ${relation}${confirmed === false ? " rejected" : ""}`,
    headings[relation],
    relation === "related" &&
      element(
        "div",
        "cautions",
        element("b", "", "⚠ Do not read its rating as a rating of what was just said."),
        element("ul", "", cautions.map((caution) => element("li", "", caution))),
      ),
    ruling(match),
    element(
      "div",
      "buttons",
      button(confirmed ? "✓ Confirmed" : "Confirm", decide("confirm"), { pressed: confirmed === true }),
      button(confirmed === false ? "✕ Rejected" : "Reject", decide("reject"), { pressed: confirmed === false }),
      button("Article", () => openArticle(session, match)),
    ),
  );
}

function modelBox(session) {
  const { matches: [best] = [], done, verdict } = session.sentence;
  if (!best) return null;
  if (!done) return box("model", "Model", element("p", "", "Reading the article…"));
  return box(
    "model",
    "Model verdict (Transformer-XH)",
    verdict.label && element("p", verdict.review ? "verdict tag warning" : "verdict", verdict.label),
    element("p", "quiet", verdict.note),
    best.evidence.length > 0 && [
      element("h4", "", "Evidence that the model chose from the first fact-check"),
      element("ul", "evidence", best.evidence.map((text) => element("li", "", text))),
      element("div", "buttons", button("See it in the article", () => openArticle(session, best), { key: "E" })),
    ],
  );
}

function labelBox({ inl, worthiness }) {
  const facts = [
    ["Worth", `${Math.round(100 * worthiness)}%`],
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
    element("p", "quiet small", "These describe the wording, not whether the claim is true."),
  );
}

function logLine({ by, at, did, note }) {
  const when = new Date(at).toLocaleTimeString("en-US", { timeStyle: "short" });
  return element("li", note ? "" : "quiet", `${when} `, element("b", "", by), ` ${did}`, note && element("p", "note", note));
}
