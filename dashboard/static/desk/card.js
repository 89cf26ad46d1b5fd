// One sentence's card. What was said, what was published, what the model thinks and what the
// desk decided each get a box of their own.

import { button, element, link, render } from "../common/elements.js";
import { counted } from "../common/format.js";
import { byline, ruling } from "./describe.js";
import { openArticle, openSearch } from "./dialogs/archive.js";

/** @import { Content } from "../common/elements.js" */
/** @import { FactCheck, LogLine, Match, Sentence } from "../common/messages.js" */
/** @import { Session } from "./session.js" */

const CONTEXT_OFFSETS = [-3, -2, -1];
const HEADINGS = {
  same: "= Earlier fact-check of the same claim",
  related: "≈ Related fact-check: the claim may differ",
  attached: "Fact-check attached by the desk",
};

/** @param {Session} session */
export function startCard(session) {
  function show() {
    const { sentence } = session;
    session.byId("card").hidden = !sentence;
    if (!sentence) return;
    const before = CONTEXT_OFFSETS.map((offset) => session.bySeq.get(sentence.seq + offset)?.text ?? "");
    const context = before.join(" ").trim();
    const first = sentence.repeatOf ?? sentence.id;
    const repeats = [...session.claims.values()]
      .filter((other) => other !== sentence && (other.repeatOf ?? other.id) === first)
      .sort((one, other) => one.seq - other.seq);
    const said = [sentence, ...repeats].map(({ id, text, speaker, moderator }) => [id, text, speaker, moderator]);
    const { id, matches, attached, matched, done, verdict, log, inl, worthiness } = sentence;
    render(session.byId("said"), [said, context], () => spokenBox(session, sentence, context, repeats));
    render(session.byId("checks"), [id, matches, attached, matched], () => factCheckBoxes(session, sentence));
    render(session.byId("model"), [id, matches?.[0], done, verdict], () => modelBox(session, sentence));
    render(session.byId("inl"), [inl, worthiness], () => labelBox(sentence));
    render(session.byId("log"), [id, log], () => (log ?? []).toReversed().map(logLine));
  }

  session.on(["sentences"], show);
  session.on(["chosen"], () => {
    show();
    session.byId("card-body").scrollTop = 0;
  });
}

/**
 * @param {string} kind
 * @param {string} heading
 * @param {Content[]} children
 */
function box(kind, heading, ...children) {
  return element("section", `box ${kind}`, element("h3", "", heading), children);
}

/**
 * @param {string} className
 * @param {Content[]} items
 */
function list(className, items) {
  const lines = items.map((item) => element("li", "", item));
  return element("ul", className, lines);
}

/**
 * @param {Session} session
 * @param {Sentence} sentence
 * @param {string} context
 * @param {Sentence[]} repeats
 */
function spokenBox(session, sentence, context, repeats) {
  const others = repeats.map((other) =>
    button([byline(other), ` ${other.text}`], () => session.choose(other.id), { kind: "plain" }),
  );
  return box(
    "spoken",
    "Said in this debate",
    context && element("p", "quiet small", context),
    element("blockquote", "", sentence.text),
    element("p", "", byline(sentence), " ", link("Link to this claim", session.url("/", { claim: sentence.id }))),
    sentence.original && element("p", "quiet small", `Corrected by the desk from: ${sentence.original}`),
    others.length > 0 && [element("h4", "", `Said ${others.length + 1} times. Also:`), list("repeats", others)],
  );
}

/**
 * @param {Session} session
 * @param {Sentence} sentence
 */
function factCheckBoxes(session, sentence) {
  const notice = (/** @type {string} */ text) => box("published", "Earlier fact-check", element("p", "", text));
  if (!sentence.queued) return notice("Flag this sentence to have it checked.");
  const { matches, attached, matched } = sentence;
  const isEmpty = matches.length === 0 && (!matched || attached.length === 0);
  return [
    isEmpty && notice(matched ? "No earlier fact-check found." : "Searching the archive…"),
    matches.map((match) => factCheckBox(session, match)),
    attached.map((found) => factCheckBox(session, { ...found, confirmed: true })),
    matched &&
      element(
        "div",
        "buttons",
        button("Nearest five fact-checks", () => openSearch(session)),
      ),
  ];
}

/**
 * @param {Session} session
 * @param {FactCheck & Partial<Match>} match One that the desk attached has no relation.
 */
function factCheckBox(session, match) {
  const { cautions = [], confirmed, source } = match;
  const relation = match.relation ?? "attached";
  const judge = (/** @type {"confirm" | "reject"} */ kind) => () => {
    const { sentence } = session;
    if (sentence) session.decisions.decide(sentence, { kind, source, text: sentence.text });
  };
  const warning = "⚠ Do not read its rating as a rating of what was just said.";
  return box(
    `published ${relation}${confirmed === false ? " rejected" : ""}`,
    HEADINGS[relation],
    relation === "related" && element("div", "cautions", element("b", "", warning), list("", cautions)),
    ruling(match),
    element(
      "div",
      "buttons",
      button(confirmed ? "✓ Confirmed" : "Confirm", judge("confirm"), { pressed: confirmed === true }),
      button(confirmed === false ? "✕ Rejected" : "Reject", judge("reject"), { pressed: confirmed === false }),
      button("Article", () => openArticle(session, match)),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Sentence} sentence
 */
function modelBox(session, { matches, done, verdict }) {
  const best = matches?.at(0);
  if (!best) return null;
  if (!done || !verdict) return box("model", "Model", element("p", "", "Reading the article…"));
  const showInArticle = button("See it in the article", () => openArticle(session, best), { key: "E" });
  return box(
    "model",
    "Model verdict (Transformer-XH)",
    verdict.label && element("p", verdict.review ? "verdict tag warning" : "verdict", verdict.label),
    element("p", "quiet", verdict.note),
    best.evidence.length > 0 && [
      element("h4", "", "Evidence that the model chose from the first fact-check"),
      list("evidence", best.evidence),
      element("div", "buttons", showInArticle),
    ],
  );
}

/** @param {Sentence} sentence */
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

/** @param {LogLine} line */
function logLine({ by, at, did, note }) {
  const when = new Date(at).toLocaleTimeString("en-US", { timeStyle: "short" });
  const deed = [`${when} `, element("b", "", by), ` ${did}`];
  return element("li", note ? "" : "quiet", deed, note && element("p", "note", note));
}
