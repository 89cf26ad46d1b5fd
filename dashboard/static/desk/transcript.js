// The running transcript. It follows the debate only while the reader is at its end.

import { element, render } from "../common/elements.js";
import { counted } from "../common/format.js";
import { inBatches } from "./batches.js";
import { byline } from "./describe.js";

/** @import { Session } from "./session.js" */

const FOLLOW_WITHIN_PIXELS = 40;
const ROWS_PER_BLOCK = 50; // The browser lays out only the blocks that are on screen.

/** @type {WeakMap<Element, number>} For each row and block, the `seq` at which it starts. */
const places = new WeakMap();

/** @param {Session} session */
export function startTranscript(session) {
  const [pane, newButton] = [session.byId("transcript"), session.byId("transcript-new")];
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  /** @type {Map<number, HTMLElement>} */
  const blocks = new Map();
  /** @type {HTMLElement | undefined} */
  let chosenRow;
  let following = true;
  let unread = 0;
  let newest = 0;

  /** @param {number} seq */
  function blockFor(seq) {
    const start = seq - (seq % ROWS_PER_BLOCK);
    const block = blocks.get(start) ?? insertInOrder(pane, element("div", "block"), start);
    blocks.set(start, block);
    return block;
  }

  /** @param {number} seq */
  function drawRow(seq) {
    const [before, sentence] = [session.bySeq.get(seq - 1), session.bySeq.get(seq)];
    if (!sentence) return;
    const { id, text, speaker, moderator, inBreak, isClaim } = sentence;
    let row = rows.get(id);
    if (!row) {
      row = insertInOrder(blockFor(seq), element("p", "sentence"), seq);
      row.dataset.sentence = id;
      rows.set(id, row);
    }
    const opensTurn = speaker !== before?.speaker || inBreak !== before?.inBreak;
    row.hidden = seq > session.cutoff;
    row.classList.toggle("in-break", inBreak);
    render(row, [text, speaker, moderator, inBreak, opensTurn, isClaim], () => [
      opensTurn && element("span", "turn", byline(sentence), inBreak && element("span", "tag", "Break")),
      element(isClaim ? "mark" : "span", "", text),
    ]);
  }

  function updateScrollAndCounts() {
    if (following) {
      pane.scrollTop = pane.scrollHeight;
      unread = 0;
    }
    newButton.hidden = unread === 0;
    render(newButton, unread, () => `${unread} new ↓`);
    const { size } = session.sentences;
    render(session.byId("sentence-count"), size, () => counted(size, "sentence"));
  }

  function follow() {
    following = true;
    updateScrollAndCounts();
  }

  const drawRows = inBatches(drawRow, updateScrollAndCounts);
  session.on(["sentences"], (changed) => {
    const seqs = changed.map(({ seq }) => seq).sort((one, other) => other - one);
    unread += seqs.filter((seq) => seq > newest).length;
    newest = Math.max(newest, seqs[0] ?? 0);
    for (const seq of seqs) blockFor(seq); // An empty block holds the place of its rows.
    // Whether a row names its speaker depends on the row before it.
    drawRows(seqs.flatMap((seq) => [seq + 1, seq]).filter((seq) => session.bySeq.has(seq)));
  });
  session.on(["cutoff"], () => {
    for (const node of [...rows.values(), ...blocks.values()]) node.hidden = placeOf(node) > session.cutoff;
    follow();
  });
  session.on(["chosen"], ({ id, seq }) => {
    chosenRow?.removeAttribute("aria-current");
    drawRow(seq);
    chosenRow = rows.get(id);
    chosenRow?.setAttribute("aria-current", "true");
  });
  session.on(["reveal"], () => {
    if (!chosenRow) return;
    following = false;
    const first = placeOf(chosenRow) - ROWS_PER_BLOCK;
    drawRows(Array.from({ length: 2 * ROWS_PER_BLOCK }, (_, at) => first + at).filter((seq) => session.bySeq.has(seq)));
    chosenRow.scrollIntoView({ block: "center" });
  });

  // Blocks take their true height as they come into view, which also scrolls. That is not the reader.
  let last = { top: 0, height: 0 };
  pane.onscroll = () => {
    const atEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < FOLLOW_WITHIN_PIXELS;
    if (atEnd) following = true;
    else if (pane.scrollTop < last.top && pane.scrollHeight >= last.height) following = false;
    last = { top: pane.scrollTop, height: pane.scrollHeight };
    updateScrollAndCounts();
  };
  const onWheel = (/** @type {WheelEvent} */ { deltaY }) => {
    if (deltaY < 0) following = false;
  };
  pane.addEventListener("wheel", onWheel, { passive: true });
  pane.addEventListener("contentvisibilityautostatechange", updateScrollAndCounts, true);
  newButton.onclick = follow;
  pane.onclick = ({ target }) => {
    const id = target instanceof Element && target.closest("[data-sentence]")?.getAttribute("data-sentence");
    if (id) session.choose(id);
  };
}

/** @param {Element | null} node */
function placeOf(node) {
  return (node && places.get(node)) ?? -Infinity;
}

/**
 * @param {Element} parent
 * @param {HTMLElement} node
 * @param {number} place
 */
function insertInOrder(parent, node, place) {
  places.set(node, place);
  const isLate = placeOf(parent.lastElementChild) > place;
  const next = isLate ? [...parent.children].find((other) => placeOf(other) > place) : null;
  return parent.insertBefore(node, next ?? null);
}
