// The header: which event this is, who is working, and whether everything behind the page is alive.

function header(session) {
  const part = (id) => session.part(id);
  let signs = [];

  function showHealth() {
    const lost = { text: "Connection lost, retrying. This page is not up to date.", trouble: true };
    const shown = session.connected ? [{ text: "Connected" }, ...signs] : [lost];
    render(part("health"), shown, () =>
      shown.map(({ text, trouble, detail }) => {
        const label = `${trouble ? "▲" : "✓"} ${text}`;
        const kind = trouble ? "tag warning" : "sign";
        return detail ? button(label, () => session.tell(detail), { kind, title: detail }) : element("span", kind, label);
      }),
    );
  }

  session.on("connection", showHealth);
  session.on("health", (heard) => showHealth((signs = heard)));
  session.on("summary", () => {
    const { event, events } = session.summary;
    const stored = events.some((known) => known.event === event.event);
    part("title").textContent = event.title ?? (event.event || "Debate monitor");
    part("day").textContent = stored ? longDate(event.date) : "";
    part("fictional").hidden = !event.fictional;
    offer(part("events"), [["", "Other events"], ...events.map((known) => [known.event, known.event])]);
  });
  session.on("desk", ({ paused }) => {
    part("pause").firstChild.data = paused ? "End the break" : "Ad break";
    part("pause").ariaPressed = String(paused);
    part("paused").hidden = !paused;
  });
  session.on("name", () => (part("name").textContent = session.name || "Your name"));

  part("events").onchange = ({ target }) => (location.search = new URLSearchParams({ event: target.value }));
  part("pause").onclick = () => session.decide({ kind: "pause", paused: !session.desk.paused }, session.desk.version);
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
