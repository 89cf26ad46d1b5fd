// Holds one event's sentences, listens to the feed, and keeps the three panes in step with them.

const FOLLOW_WITHIN_PIXELS = 60;

// Builds a node again only when what it shows has changed.
function memo() {
  const built = new Map();
  return (id, inputs, build) => {
    const known = built.get(id);
    if (known?.inputs.length === inputs.length && known.inputs.every((x, at) => x === inputs[at])) {
      return known.node;
    }
    built.set(id, { inputs, node: build() });
    return built.get(id).node;
  };
}

function showSummary(part, summary, id) {
  const event = summary.events.find((known) => known.event === id);
  part("title").textContent = event?.title ?? (id || "Debate monitor");
  part("day").textContent = event ? longDate(event.date) : "";
  part("fictional").hidden = !event?.fictional;
  part("device").textContent = summary.device ? `Verifier on ${summary.device}` : "";
  const { archive, rejected } = summary;
  part("archive").textContent = archive?.size
    ? `${counted(archive.size, "fact-check")}, to ${longDate(archive.newest)}`
    : "";
  part("behind").textContent = `Archive ends ${archive?.behind} before this event`;
  part("behind").hidden = !archive?.behind;
  const options = summary.events.map(({ event }) => new Option(event, event, false, event === id));
  part("events").replaceChildren(...options);
  part("events").hidden = options.length < (event ? 2 : 1);
  if (!event) part("events").selectedIndex = -1;
  const notices = [
    archive?.size === 0 &&
      "There is no fact-check archive, so claims are ranked but not matched. " +
        "Run “debate-monitor archive fetch”.",
    rejected.count > 0 &&
      `${counted(rejected.count, "record")} rejected. The latest: ${rejected.latest}`,
  ];
  part("notices").replaceChildren(...notices.filter(Boolean).map((text) => element("p", "", text)));
}

function panes(part) {
  const sentences = new Map();
  const [transcriptMemo, claimMemo, cardMemo] = [memo(), memo(), memo()];
  let claims = [];
  let chosen = null;

  function showTranscript(inOrder) {
    const pane = part("transcript");
    const below = pane.scrollHeight - pane.scrollTop - pane.clientHeight;
    const rows = inOrder.map((sentence, at) => {
      const opensTurn = sentence.speaker !== inOrder[at - 1]?.speaker;
      const shown = [sentence.text, sentence.speaker, sentence.flagged, sentence.start, opensTurn];
      return transcriptMemo(sentence.id, shown, () => transcriptRow(sentence, opensTurn));
    });
    arrange(pane, rows);
    if (below < FOLLOW_WITHIN_PIXELS) pane.scrollTop = pane.scrollHeight;
  }

  function showCard() {
    const { group = [], lead } = claims.find((c) => c.group.some(({ id }) => id === chosen)) ?? {};
    const sentence = group.find(({ id }) => id === chosen);
    const others = group.filter((other) => other !== sentence);
    const boxes = cardMemo("card", [sentence, ...others], () => sentence && card(sentence, others));
    arrange(part("card"), boxes ?? []);
    for (const [pane, id] of [["transcript", chosen], ["claims", lead?.id]]) {
      for (const node of part(pane).querySelectorAll("[data-claim]")) {
        node.ariaCurrent = node.dataset.claim === id ? "true" : null;
      }
    }
  }

  return {
    update(changed) {
      for (const sentence of changed) sentences.set(sentence.id, sentence);
      const inOrder = [...sentences.values()].sort((one, other) => one.seq - other.seq);
      showTranscript(inOrder);
      claims = groupClaims(inOrder);
      const rows = claims.map((claim) => claimMemo(claim.lead.id, claim.group, () => claimRow(claim)));
      arrange(part("claims"), rows);
      part("sentence-count").textContent = counted(inOrder.length, "sentence");
      part("claim-count").textContent = counted(claims.length, "claim");
      chosen ??= claims[0]?.lead.id;
      showCard();
    },
    choose(id) {
      chosen = id;
      showCard();
      part("card").scrollTop = 0;
    },
  };
}

export default function ({ parentElement }) {
  const part = (id) => parentElement.querySelector(`#${id}`);
  const view = panes(part);
  let feed;

  function listen(id) {
    feed?.close();
    feed = new EventSource(`/api/feed?${new URLSearchParams({ event: id })}`);
    const connection = (text, kind) => Object.assign(part("connection"), { textContent: text, className: kind });
    feed.onopen = () => connection("● Connected", "connected");
    feed.onerror = () => connection("Connection lost, retrying", "tag warning");
    feed.addEventListener("sentences", ({ data }) => view.update(JSON.parse(data)));
    feed.addEventListener("summary", ({ data }) => {
      const summary = JSON.parse(data);
      if (!id && summary.events.length > 0) listen(summary.events[0].event);
      else showSummary(part, summary, id);
    });
  }

  part("events").onchange = ({ target }) => {
    location.search = new URLSearchParams({ event: target.value });
  };
  parentElement.querySelector("main").onclick = ({ target }) => {
    const claim = target.closest("[data-claim]");
    if (!claim) return;
    view.choose(claim.dataset.claim);
    for (const pane of ["transcript", "claims"]) {
      part(pane).querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    }
  };
  listen(new URLSearchParams(location.search).get("event") ?? "");
  return () => feed.close();
}
