// The claim queue. Its order changes only when the reader asks, and its rows have one height.
// No row shows a published rating or a model's verdict: those need their wording beside them.

const CLAIMS_PER_BLOCK = 20;
const STATUS_TAGS = {
  dismissed: () => "✕ Dismissed",
  taken: ({ owner }) => `✎ ${owner}`,
  reopened: () => "↺ Reopened",
  approved: ({ rating }) => `✓ Approved: ${rating}`,
  shown: ({ rating }) => `● On the overlay: ${rating}`,
};
const MATCH_TAGS = {
  searching: "Searching…",
  same: "= Checked before",
  related: "≈ Related check",
  attached: "Check attached",
  none: "No earlier check",
};

function matchKind(sentence) {
  if (!sentence.matched) return "searching";
  const best = sentence.matches.find(({ confirmed }) => confirmed !== false);
  return best?.relation ?? (sentence.attached.length > 0 ? "attached" : "none");
}

// A repeat joins its first card, unless the desk is working on it by itself.
function claimGroups(session, withModerators) {
  const groups = new Map();
  for (const sentence of [...session.claims.values()].sort((one, other) => one.seq - other.seq)) {
    const { id } = sentence;
    if (sentence.seq > session.cutoff) break;
    if (!(withModerators ? sentence.queued : isClaim(sentence))) continue;
    const first = sentence.repeatOf ?? id;
    const key = sentence.touched && groups.has(first) ? id : first;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(sentence);
  }
  return new Map([...groups.values()].map((group) => [group[0].id, group]));
}

function claimRow([lead, ...repeats], shown) {
  const status = shown && lead.status === "approved" ? "shown" : lead.status;
  const kind = matchKind(lead);
  const tag = (style, text) => text && element("span", `tag ${style}`, text);
  const worth = element("span", "quiet", `${Math.round(100 * lead.worthiness)}% worth`);
  return [
    element("span", "heading", byline(lead), worth),
    element("span", "words", lead.text),
    element(
      "span",
      "tags",
      tag(status, STATUS_TAGS[status]?.(lead)),
      tag(kind, MATCH_TAGS[kind]),
      tag("", repeats.length > 0 && `Said ${repeats.length + 1} times`),
      tag("", lead.watched && `★ ${lead.watched}`),
    ),
  ];
}

function queue(session) {
  const [list, waiting] = [session.part("claims"), session.part("claims-new")];
  const filters = session.part("filters").elements;
  const rows = new Map();
  let wanted = [];

  function filtered(groups) {
    const [speaker, status, owner, match] = ["speaker", "status", "owner", "match"].map(
      (name) => filters[name].value,
    );
    return groups.filter(
      ([lead, ...repeats]) =>
        (!speaker || [lead, ...repeats].some((said) => speakerOf(said) === speaker)) &&
        (status === "all" || (status ? lead.status === status : lead.status !== "dismissed")) &&
        (!owner || `:${lead.owner ?? ""}` === owner) &&
        (!match || matchKind(lead) === match),
    );
  }

  const draw = backlog((row) => row.replaceChildren(...claimRow(row.group, row.shown)));

  function mark() {
    for (const [id, row] of rows) row.ariaCurrent = id === session.chosen ? "true" : null;
  }

  function arrange() {
    const kept = new Map(rows);
    rows.clear();
    for (const group of wanted) {
      const { id } = group[0];
      const row = kept.get(id) ?? button("", () => open(id), { kind: "claim" });
      rows.set(id, row);
    }
    const inOrder = [...rows.values()];
    list.replaceChildren();
    while (inOrder.length > 0) list.append(element("div", "block", inOrder.splice(0, CLAIMS_PER_BLOCK)));
    mark();
  }

  function open(id) {
    session.choose(id);
    session.emit("reveal");
  }

  function offerChoices(leads) {
    const each = (values) => [...new Set(values.filter(Boolean))].sort();
    const speakers = each(leads.flat().map(speakerOf)).map((name) => [name, name]);
    const owners = each(leads.map(([{ owner }]) => owner)).map((name) => [`:${name}`, name]);
    offer(filters.speaker, [["", "Any speaker"], ...speakers]);
    offer(filters.owner, [["", "Any owner"], [":", "No owner"], ...owners]);
  }

  function update(rearrange) {
    const groups = claimGroups(session, filters.moderators.checked);
    offerChoices([...groups.values()]);
    const order = filters.order.value === "time" ? "seq" : "worthiness";
    wanted = filtered([...groups.values()]).sort((one, other) => other[0][order] - one[0][order]);
    if (rearrange || rows.size === 0 || filters.follow.checked) arrange();
    const staying = new Set(wanted.map(([{ id }]) => id));
    const stale = [];
    for (const [id, row] of rows) {
      const group = groups.get(id) ?? row.group;
      row.classList.toggle("gone", !staying.has(id));
      const shown = session.air.card?.id === id;
      if (row.group?.length !== group.length || row.group[0] !== group[0] || row.shown !== shown) stale.push(row);
      Object.assign(row, { group, shown });
    }
    draw(stale);
    const fresh = wanted.filter(([{ id }]) => !rows.has(id)).length;
    waiting.hidden = fresh === 0 && staying.size === rows.size;
    waiting.firstChild.data = fresh > 0 ? `${fresh} new` : "Tidy up";
    session.part("claim-count").textContent = counted(wanted.length, "claim");
    if (!session.chosen && !session.linked && wanted.length > 0) session.choose(wanted[0][0].id);
  }

  session.on("claims air", () => update(false));
  session.on("cutoff", () => update(true));
  session.on("chosen", mark);
  session.on("reveal", () => rows.get(session.chosen)?.scrollIntoView({ block: "nearest" }));
  session.on("step", (by) => {
    const ids = [...rows.keys()];
    const next = ids[ids.includes(session.chosen) ? ids.indexOf(session.chosen) + by : 0];
    if (next) open(next);
  });
  session.part("filters").onchange = () => update(true);
  waiting.onclick = () => update(true);
}
