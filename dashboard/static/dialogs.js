// The dialogs. Each works on the claim, or the settings, as they stood when it opened.

// Shows a dialog. Its form closes it once `submit` resolves to something, and waits until then.
function openDialog(session, id, submit) {
  const dialog = session.part(id);
  const form = dialog.querySelector("form");
  let busy = false;
  if (form) {
    (form.oninput = () => form.querySelector(".conflict")?.remove())();
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (busy) return;
      busy = true;
      if (await submit(form.elements)) dialog.close();
      busy = false;
    };
  }
  dialog.querySelector(".close").onclick = () => dialog.close();
  dialog.showModal();
  return form?.elements;
}

// If the changes would undo other work, the dialog says so, and has another button to go ahead.
function saveChanges(session, id, changes) {
  const dialog = session.part(id);
  const wanted = changes.filter(Boolean);
  if (wanted.length === 0) return true;
  return session.decisions.send(wanted, (text, informed) => {
    const anyway = async () => (await saveChanges(session, id, informed)) && dialog.close();
    const warning = element("div", "conflict", element("p", "", text), button("Save anyway", anyway));
    dialog.querySelector(".conflict")?.remove();
    dialog.querySelector("form").append(Object.assign(warning, { role: "alert" }));
    warning.scrollIntoView({ block: "nearest" });
  });
}

function renaming(label, speaker, seen) {
  return { action: { kind: "rename", label, speaker }, seen, withdraws: [] };
}

function askName(session) {
  const fields = openDialog(session, "name-dialog", ({ who }) => (session.name = who.value) && session.name);
  fields.who.value = session.name;
  return new Promise((resolve) => (session.part("name-dialog").onclose = () => resolve(session.name)));
}

function openCorrection(session) {
  const before = session.sentence;
  const { version } = session.desk;
  const fields = openDialog(session, "correct-dialog", ({ text, speaker, everywhere }) => {
    const words = text.value.trim().split(/\s+/).join(" ");
    const name = speaker.value.trim();
    const changes = {};
    if (words !== before.text) changes.text = words;
    // A name that was given to this sentence alone hides its label's.
    if (name && name !== before.speaker && (before.moved || !everywhere.checked)) changes.speaker = name;
    const correction = { action: { kind: "correct", sentence: before.id, ...changes }, seen: before.version };
    return saveChanges(session, "correct-dialog", [
      Object.keys(changes).length > 0 && correction,
      name && everywhere.checked && renaming(before.label, name, version),
    ]);
  });
  fields.text.value = before.text;
  fields.speaker.value = before.named ? before.speaker : "";
  fields.everywhere.checked = Boolean(before.label) && !before.named;
  fields.everywhere.parentElement.hidden = !before.label;
  session.part("correct-label").textContent = before.label;
  const known = new Set([...session.sentences.values()].filter(({ named }) => named).map(speakerOf));
  session.part("speakers").replaceChildren(...[...known].map((name) => new Option(name)));
}

function openSearch(session) {
  const { id, text } = session.sentence;
  const results = session.part("search-results");
  const attach = (source) => async () => {
    if (await session.decideOn(session.sentences.get(id), "confirm", { source, text })) session.part("search-dialog").close();
  };
  let latest = null;
  async function show(path, parameters, heading) {
    const asked = (latest = parameters);
    results.replaceChildren("Searching…");
    const found = await session.ask(path, { parameters });
    if (asked !== latest) return;
    const boxes = (found ?? []).map((hit) =>
      element("section", "box", ruling(hit), element("div", "buttons", button("Attach", attach(hit.source)))),
    );
    const caveat = element("p", "cautions", `${heading} They are unjudged search results, and may be on another matter.`);
    results.replaceChildren(...(boxes.length > 0 ? [caveat, ...boxes] : [found ? "The archive has no earlier fact-check." : ""]));
  }
  const search = ({ q }) => show("/api/search", { q: q.value }, "These are nearest to your words.");
  const fields = openDialog(session, "search-dialog", search);
  fields.q.value = text;
  fields.q.select();
  show("/api/nearest", { claim: id }, "These earlier fact-checks are nearest to what was said.");
}

async function openArticle(session, match) {
  const text = await session.ask("/api/article", { body: JSON.stringify(match.source) });
  if (text === null) return;
  const paragraphs = text.split("\n").filter(Boolean).map((line) => {
    const pieces = [];
    let rest = line.split(/\s+/).join(" ");
    for (const sentence of match.evidence ?? []) {
      const at = rest.indexOf(sentence);
      if (at < 0) continue;
      pieces.push(rest.slice(0, at), element("mark", "", sentence));
      rest = rest.slice(at + sentence.length);
    }
    return element("p", "", pieces, rest);
  });
  const body = session.part("article");
  body.replaceChildren(element("section", "box", ruling(match)), ...(text ? paragraphs : ["The archive has no article for this fact-check."]));
  openDialog(session, "article-dialog");
  body.querySelector("mark")?.scrollIntoView({ block: "center" });
}

function openSettings(session) {
  const { version, watchlist } = session.desk;
  const threshold = Math.round(100 * (session.desk.threshold ?? session.summary.threshold ?? 0.5));
  const labelled = [...session.sentences.values()].filter(({ label, moved }) => label && !moved);
  const labels = new Map(labelled.map((said) => [said.label, said]));
  const speakers = [...labels].map(([label, { speaker, moderator }]) => ({
    label,
    speaker,
    moderator,
    name: Object.assign(element("input"), { value: speaker, ariaLabel: `Name of ${label}`, maxLength: 200 }),
    moderates: Object.assign(element("input"), { type: "checkbox", checked: moderator, ariaLabel: `${label} moderates` }),
  }));
  const setting = (action, seen = version) => ({ action, seen });
  const fields = openDialog(session, "settings-dialog", ({ worth, terms }) =>
    saveChanges(session, "settings-dialog", [
      Number(worth.value) !== threshold && setting({ kind: "threshold", worthiness: worth.value / 100 }),
      watching(terms.value),
      ...speakers.flatMap(({ label, speaker, moderator, name, moderates }) => [
        name.value.trim() && name.value.trim() !== speaker && renaming(label, name.value.trim(), version),
        moderates.checked !== moderator && setting({ kind: "moderator", label, moderates: moderates.checked }),
      ]),
    ]),
  );

  // What was added and removed here is applied to the list as it is now. "200,000" is one term.
  function watching(text) {
    const typed = text.split(/\n|(?<!\d),|,(?!\d)/).map((term) => term.trim()).filter(Boolean);
    if (typed.join("\n") === watchlist.join("\n")) return null;
    const kept = session.desk.watchlist.filter((term) => typed.includes(term) || !watchlist.includes(term));
    const terms = [...new Set([...kept, ...typed.filter((term) => !watchlist.includes(term))])];
    return setting({ kind: "watch", terms }, session.desk.version);
  }

  fields.worth.value = threshold;
  (fields.worth.oninput = () => (fields.share.value = `${fields.worth.value}%`))();
  fields.terms.value = watchlist.join("\n");
  const rows = speakers.map(({ label, name, moderates }) =>
    element("div", "speaker", element("span", "", label), name, element("label", "", moderates, " Moderator")),
  );
  session.part("settings-speakers").replaceChildren(...rows);
}

async function openCharts(session) {
  const markup = await session.ask("/api/charts", { read: "text" });
  if (markup === null) return;
  session.part("charts").innerHTML = markup; // The server's template escapes every name.
  openDialog(session, "charts-dialog");
}

async function openPublishing(session) {
  const token = await session.ask("/api/overlay-token");
  for (const [id, path] of [["overlay-link", "/overlay"], ["feed-link", "/overlay/feed.json"]]) {
    session.part(id).href = session.address(path, token ? { token } : {});
  }
  openDialog(session, "publish-dialog", async ({ format, publisher, url }) => {
    const parameters = { format: format.value, publisher: publisher.value, url: url.value };
    const file = await session.ask("/api/export", { parameters, read: "blob" });
    const download = `${session.event}.${format.selectedOptions[0].dataset.suffix ?? format.value}`;
    if (file) Object.assign(element("a"), { href: URL.createObjectURL(file), download }).click();
    return file;
  });
}

function openUpload(session) {
  openDialog(session, "upload-dialog", async ({ file: { files: [body] }, day }) => {
    const event = await session.ask("/api/upload", { parameters: { name: body.name, date: day.value }, body });
    if (event?.warning) alert(event.warning);
    if (event) location.search = new URLSearchParams({ event: event.event });
  });
}
