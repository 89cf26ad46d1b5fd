// The header: which event this is, who is working, and whether everything behind the page is alive.

function header(session) {
  const part = (id) => session.part(id);
  let signs = [];

  function overlaySign() {
    const { overlays, needed } = session.air;
    if (overlays > 0) return { text: `${counted(overlays, "overlay")} connected` };
    return { text: "No overlay connected", trouble: needed, mark: "○", detail: "Publish has the link for OBS or a studio." };
  }

  function showAir() {
    const { card } = session.air;
    const open = () => {
      session.choose(card.id);
      session.emit("reveal");
    };
    render(part("on-overlay"), [card, session.connected], () => {
      if (!session.connected) return null;
      if (!card) return element("span", "sign", "The overlay is clear");
      return button(`● On the overlay as ${card.rating}: ${card.text}`, open, { kind: "plain", title: card.text });
    });
    part("clear").disabled = !card;
  }

  function showHealth() {
    const lost = { text: "Connection lost, retrying. This page is not up to date.", trouble: true };
    const shown = session.connected ? [{ text: "Connected" }, overlaySign(), ...signs] : [lost];
    render(part("health"), shown, () =>
      shown.map(({ text, trouble, detail, mark = "✓" }) => {
        const label = `${trouble ? "▲" : mark} ${text}`;
        const kind = trouble ? "tag warning" : "sign";
        return detail ? button(label, () => session.tell(detail), { kind, title: detail }) : element("span", kind, label);
      }),
    );
  }

  session.on("health", (heard) => (signs = heard));
  session.on("connection", showHealth);
  session.on("air health", () => session.connected && showHealth());
  session.on("connection air", showAir);
  session.on("summary", () => {
    const { event, events } = session.summary;
    const stored = events.some((known) => known.event === event.event);
    part("title").textContent = event.title ?? (event.event || "Debate monitor");
    part("day").textContent = stored ? longDate(event.date) : "";
    part("fictional").hidden = !event.fictional;
    offer(part("events"), [["", "Other events"], ...events.map((known) => [known.event, known.event])]);
  });
  session.on("desk", ({ paused }) => {
    part("pause").disabled = paused;
    part("paused").hidden = !paused;
  });
  session.on("name", () => (part("name").textContent = session.name || "Your name"));

  part("events").onchange = ({ target }) => (location.search = new URLSearchParams({ event: target.value }));
  for (const [id, paused] of [["pause", true], ["resume", false]]) {
    part(id).onclick = () => session.decisions.send([{ action: { kind: "pause", paused }, seen: session.desk.version }]);
  }
  part("clear").onclick = () => session.decisions.takeDown("clear", session.air.card.id);
  const openers = {
    name: askName,
    settings: openSettings,
    "open-charts": openCharts,
    publish: openPublishing,
    upload: openUpload,
    help: () => openDialog(session, "help-dialog"),
  };
  for (const [id, open] of Object.entries(openers)) part(id).onclick = () => open(session);
  session.emit("name");
}
