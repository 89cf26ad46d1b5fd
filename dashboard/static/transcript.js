// The running transcript. It follows the debate only while the reader is at its end.

const FOLLOW_WITHIN_PIXELS = 40;
const ROWS_PER_BLOCK = 50; // The browser lays out only the blocks that are on screen.

function transcript(session) {
  const [pane, behind] = [session.part("transcript"), session.part("transcript-new")];
  const [rows, blocks] = [new Map(), new Map()];
  let following = true;
  let unread = 0;
  let newest = 0;
  let marked;

  function blockFor(seq) {
    const number = Math.floor(seq / ROWS_PER_BLOCK);
    if (!blocks.has(number)) {
      const block = Object.assign(element("div", "block"), { number });
      pane.insertBefore(block, [...pane.children].find((other) => other.number > number) ?? null);
      blocks.set(number, block);
    }
    return blocks.get(number);
  }

  function show(seq) {
    const [before, sentence] = [session.bySeq.get(seq - 1), session.bySeq.get(seq)];
    let row = rows.get(sentence.id);
    if (!row) {
      rows.set(sentence.id, (row = Object.assign(element("p", "sentence"), { seq: sentence.seq })));
      row.dataset.sentence = sentence.id;
      const block = blockFor(row.seq);
      const late = block.lastChild?.seq > row.seq;
      block.insertBefore(row, late ? [...block.children].find((other) => other.seq > seq) : null);
    }
    const { text, speaker, moderator, inBreak } = sentence;
    const opens = speaker !== before?.speaker || inBreak !== before?.inBreak;
    const claim = isClaim(sentence);
    row.hidden = sentence.seq > session.cutoff;
    row.classList.toggle("in-break", inBreak);
    render(row, [text, speaker, moderator, inBreak, opens, claim], () => [
      opens && element("span", "turn", byline(sentence), inBreak && element("span", "tag", "Break")),
      element(claim ? "mark" : "span", "", text),
    ]);
  }

  function settle() {
    if (following) {
      pane.scrollTop = pane.scrollHeight;
      unread = 0;
    }
    behind.hidden = unread === 0;
    render(behind, unread, () => `${unread} new ↓`);
    const { size } = session.sentences;
    render(session.part("sentence-count"), size, () => counted(size, "sentence"));
  }

  const draw = backlog(show, settle);
  session.on("sentences", (changed) => {
    const places = changed.map(({ seq }) => seq).sort((one, other) => other - one);
    unread += places.filter((seq) => seq > newest).length;
    newest = Math.max(newest, places[0] ?? 0);
    places.forEach(blockFor); // An empty block holds the place of its rows.
    // Whether a row names its speaker depends on the row before it.
    draw(places.flatMap((seq) => [seq + 1, seq]).filter((seq) => session.bySeq.has(seq)));
  });
  session.on("cutoff", () => {
    for (const row of rows.values()) row.hidden = row.seq > session.cutoff;
    for (const block of blocks.values()) block.hidden = block.number * ROWS_PER_BLOCK > session.cutoff;
    following = true;
    settle();
  });
  session.on("chosen", () => {
    marked?.removeAttribute("aria-current");
    show(session.sentence.seq);
    (marked = rows.get(session.chosen)).setAttribute("aria-current", "true");
  });
  session.on("reveal", () => {
    following = false;
    const { seq } = session.sentence;
    const near = Array.from({ length: 2 * ROWS_PER_BLOCK }, (_, at) => seq - ROWS_PER_BLOCK + at);
    draw(near.filter((place) => session.bySeq.has(place)));
    marked.scrollIntoView({ block: "center" });
  });

  // Blocks take their true height as they come into view, which also scrolls. That is not the reader.
  let last = { top: 0, height: 0 };
  pane.onscroll = () => {
    const atEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < FOLLOW_WITHIN_PIXELS;
    if (atEnd) following = true;
    else if (pane.scrollTop < last.top && pane.scrollHeight >= last.height) following = false;
    last = { top: pane.scrollTop, height: pane.scrollHeight };
    settle();
  };
  pane.addEventListener("wheel", ({ deltaY }) => (following &&= deltaY >= 0), { passive: true });
  pane.addEventListener("contentvisibilityautostatechange", settle, true);
  behind.onclick = () => settle((following = true));
  pane.onclick = ({ target }) => {
    const row = target.closest("[data-sentence]");
    if (row) session.choose(row.dataset.sentence);
  };
}

function isClaim(sentence) {
  return sentence.queued && (sentence.touched || !sentence.moderator);
}
