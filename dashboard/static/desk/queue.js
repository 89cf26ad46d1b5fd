// The claim queue. Its order changes only when the reader asks, and its rows have one height.
// No row shows a published rating or a model's verdict: those need their wording beside them.

import { button, element, setOptions } from "../common/elements.js";
import { counted } from "../common/format.js";
import { inBatches } from "./batches.js";
import { byline, speakerOf } from "./describe.js";

/** @import { Claim } from "../common/messages.js" */
/** @import { Fields } from "./page.js" */
/** @import { Session } from "./session.js" */
/** @typedef {Claim[]} Group A claim, and then its repeats. */
/** @typedef {{node: HTMLElement, group: Group, shown: boolean}} Row `shown` is true on the overlay. */

const CLAIMS_PER_BLOCK = 20;
const MATCH_TAGS = {
  searching: "Searching…",
  same: "= Checked before",
  related: "≈ Related check",
  attached: "Check attached",
  none: "No earlier check",
};

/** @param {Session} session */
export function startQueue(session) {
  const [list, newButton] = [session.byId("claims"), session.byId("claims-new")];
  const filters = session.form("filters").elements;
  /** @type {Map<string, Row>} */
  let rows = new Map();
  const draw = inBatches((/** @type {Row} */ row) => row.node.replaceChildren(...rowContent(row)));

  function markChosen() {
    for (const [id, { node }] of rows) node.ariaCurrent = id === session.chosen ? "true" : null;
  }

  /**
   * @param {string} id
   * @returns {Row}
   */
  function emptyRow(id) {
    return { node: button("", () => session.reveal(id), { kind: "claim" }), group: [], shown: false };
  }

  /** @param {string[]} ids */
  function arrange(ids) {
    rows = new Map(ids.map((id) => [id, rows.get(id) ?? emptyRow(id)]));
    const nodes = [...rows.values()].map(({ node }) => node);
    list.replaceChildren();
    while (nodes.length > 0) list.append(element("div", "block", nodes.splice(0, CLAIMS_PER_BLOCK)));
    markChosen();
  }

  /** @param {boolean} rearrange */
  function update(rearrange) {
    const groups = claimGroups(session, filters.moderators.checked);
    offerFilters(filters, [...groups.values()]);
    const wanted = filteredAndSorted(filters, [...groups.values()]).map(([{ id }]) => id);
    if (rearrange || rows.size === 0 || filters.follow.checked) arrange(wanted);
    const staying = new Set(wanted);
    const stale = [];
    for (const [id, row] of rows) {
      const group = groups.get(id) ?? row.group;
      row.node.classList.toggle("gone", !staying.has(id));
      const shown = session.air.card?.id === id;
      if (row.group.length !== group.length || row.group[0] !== group[0] || row.shown !== shown) stale.push(row);
      Object.assign(row, { group, shown });
    }
    draw(stale);
    const fresh = wanted.filter((id) => !rows.has(id)).length;
    newButton.hidden = fresh === 0 && staying.size === rows.size;
    newButton.childNodes[0].textContent = fresh > 0 ? `${fresh} new` : "Tidy up";
    session.byId("claim-count").textContent = counted(wanted.length, "claim");
    if (!session.chosen && !session.linked && wanted.length > 0) session.choose(wanted[0]);
  }

  session.on(["claims", "air"], () => update(false));
  session.on(["cutoff"], () => update(true));
  session.on(["chosen"], markChosen);
  session.on(["reveal"], () => rows.get(session.chosen)?.node.scrollIntoView({ block: "nearest" }));
  session.on(["step"], (by) => {
    const ids = [...rows.keys()];
    const next = ids[ids.includes(session.chosen) ? ids.indexOf(session.chosen) + by : 0];
    if (next) session.reveal(next);
  });
  session.byId("filters").onchange = () => update(true);
  newButton.onclick = () => update(true);
}

/**
 * A repeat joins its first card, unless the desk is working on it by itself.
 * @param {Session} session
 * @param {boolean} withModerators
 * @returns {Map<string, Group>} By the id of each group's first sentence.
 */
function claimGroups(session, withModerators) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const claim of [...session.claims.values()].sort((one, other) => one.seq - other.seq)) {
    if (claim.seq > session.cutoff) break;
    if (!withModerators && !claim.isClaim) continue;
    const first = claim.repeatOf ?? claim.id;
    const key = claim.touched && groups.has(first) ? claim.id : first;
    const group = groups.get(key) ?? [];
    group.push(claim);
    groups.set(key, group);
  }
  return new Map([...groups.values()].map((group) => [group[0].id, group]));
}

/**
 * @param {Fields["filters"]} filters
 * @param {Group[]} groups
 */
function offerFilters(filters, groups) {
  const speakers = [...new Set(groups.flat().map(speakerOf))].sort();
  const owners = [...new Set(groups.flatMap(([{ owner }]) => owner ?? []))].sort();
  setOptions(filters.speaker, [["", "Any speaker"], ...speakers.map((name) => [name, name])]);
  setOptions(filters.owner, [["", "Any owner"], [":", "No owner"], ...owners.map((name) => [`:${name}`, name])]);
}

/**
 * @param {Fields["filters"]} filters
 * @param {Group[]} groups
 */
function filteredAndSorted(filters, groups) {
  const [speaker, status] = [filters.speaker.value, filters.status.value];
  const [owner, match] = [filters.owner.value, filters.match.value];
  const order = filters.order.value === "time" ? "seq" : "worthiness";
  return groups
    .filter(
      ([lead, ...repeats]) =>
        (!speaker || [lead, ...repeats].some((said) => speakerOf(said) === speaker)) &&
        (status === "all" || (status ? lead.status === status : lead.status !== "dismissed")) &&
        (!owner || `:${lead.owner ?? ""}` === owner) &&
        (!match || matchKind(lead) === match),
    )
    .sort(([one], [other]) => other[order] - one[order]);
}

/** @param {Claim} claim */
function matchKind({ matched, matches, attached }) {
  if (!matched) return "searching";
  const best = matches.find(({ confirmed }) => confirmed !== false);
  return best?.relation ?? (attached.length > 0 ? "attached" : "none");
}

/** @param {Row} row */
function rowContent({ group: [lead, ...repeats], shown }) {
  const status = shown && lead.status === "approved" ? "shown" : lead.status;
  const statusTags = {
    new: null,
    dismissed: "✕ Dismissed",
    taken: `✎ ${lead.owner}`,
    reopened: "↺ Reopened",
    approved: `✓ Approved: ${lead.rating}`,
    shown: `● On the overlay: ${lead.rating}`,
  };
  const kind = matchKind(lead);
  const worth = element("span", "quiet", `${Math.round(100 * lead.worthiness)}% worth`);
  return [
    element("span", "heading", byline(lead), worth),
    element("span", "words", lead.text),
    element(
      "span",
      "tags",
      tag(status, statusTags[status]),
      tag(kind, MATCH_TAGS[kind]),
      tag("", repeats.length > 0 && `Said ${repeats.length + 1} times`),
      tag("", lead.watched && `★ ${lead.watched}`),
    ),
  ];
}

/**
 * @param {string} kind
 * @param {string | false | null} text
 */
function tag(kind, text) {
  return text && element("span", `tag ${kind}`, text);
}
