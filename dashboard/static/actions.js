// The card's buttons and its note field. Each button and key has one meaning and one place, so a
// second press, or a second person's, never undoes the first.

const REACTION_MILLISECONDS = 1000;

function actions(session) {
  const [note, takeOver] = [session.part("note"), session.part("take-over")];
  let held = {};
  const draftKey = () => `debate-monitor.note ${session.event} ${session.chosen}`;
  const act = (kind, details) => () => session.decideOn(session.sentence, kind, details);
  const rate = (rating) => () => act("rate", { rating, text: session.sentence.text })();

  function approve() {
    const { text, speaker, rating, wording, named } = session.sentence;
    if (!named) return session.tell("Name the speaker first, with Correct.");
    if (!rating) return session.tell("Give the desk's rating of these words first.");
    return act("approve", { text, speaker, rating, wording })();
  }

  function standing({ queued, status, owner, rating, lapsed }, shown) {
    const whose = owner ? `${owner} has this claim.` : "Nobody has this claim.";
    if (!queued) return "Not flagged.";
    if (shown) return `● On the overlay as ${rating}. ${whose}`;
    if (status === "approved") return `✓ Approved as ${rating}. ${whose}`;
    if (status === "dismissed") return "✕ Dismissed.";
    if (lapsed) return `↺ ${status === "reopened" ? "Off air: the" : "The"} words changed. Rate it again. ${whose}`;
    return status === "reopened" ? `↺ Off air: it changed after it was approved. ${whose}` : whose;
  }

  function bar(sentence, shown) {
    const { queued, status, owner, rating } = sentence;
    const [approved, dismissed] = [status === "approved", status === "dismissed"];
    const steps = [
      button("Take", act("take"), { key: "T", disabled: Boolean(owner) }),
      button("Let go", act("release"), { key: "L", disabled: !owner || owner !== session.name }),
      button("Flag", act("flag"), { key: "F", disabled: isClaim(sentence) && !dismissed }),
      button("Dismiss", act("dismiss"), { key: "D", disabled: !queued || dismissed || approved }),
      button("Correct", () => openCorrection(session), { key: "C" }),
      button("Search", () => openSearch(session), { key: "S" }),
    ];
    const ratings = session.desk.ratings.map((name, at) =>
      button(name, rate(name), { key: `${at + 1}`, pressed: name === rating, disabled: approved }),
    );
    // Going on air takes two keys, so that a stray one cannot do it. Retract is never disabled,
    // because an approval may be on its way.
    const airing = [
      button("Approve", approve, { key: "⇧A", kind: approved ? "" : "primary", disabled: approved }),
      button("Put on overlay", act("show"), { key: "⇧O", disabled: !approved || shown }),
      button("Retract", () => session.decisions.takeDown("retract", session.chosen), {
        key: "R",
        kind: approved ? "primary danger" : "quiet",
      }),
    ];
    return [
      element("div", "buttons steps", steps),
      element("div", "buttons ratings", ratings),
      element("div", "buttons steps", airing),
    ];
  }

  function show() {
    const { sentence } = session;
    if (!sentence) return;
    const { id, queued, status, owner, rating, lapsed } = sentence;
    const shown = session.air.card?.id === id;
    const inputs = [queued, isClaim(sentence), status, owner, rating, shown, session.name, session.desk.ratings];
    render(session.part("actions"), inputs, () => bar(sentence, shown));
    const className = shown ? "shown" : lapsed && status !== "dismissed" ? "reopened" : (status ?? "");
    Object.assign(session.part("standing"), { textContent: standing(sentence, shown), className });
    offerTakeOver(id, owner);
  }

  // Of two people who reach for a claim together, the second must not take it from the first.
  function offerTakeOver(id, owner) {
    takeOver.hidden = !owner || owner === session.name;
    if (held.id !== id || held.owner !== owner) {
      clearTimeout(held.timer);
      takeOver.disabled = held.id === id;
      held = { id, owner, timer: setTimeout(() => (takeOver.disabled = false), REACTION_MILLISECONDS) };
    }
  }

  takeOver.onclick = act("take");
  session.on("sentences name desk air chosen", show);
  session.on("chosen", () => (note.value = sessionStorage.getItem(draftKey()) ?? ""));
  note.oninput = () => sessionStorage.setItem(draftKey(), note.value);
  note.form.onsubmit = async (event) => {
    event.preventDefault();
    const [key, text] = [draftKey(), note.value];
    if (!text.trim() || !(await session.decideOn(session.sentence, "note", { text }))) return;
    if (sessionStorage.getItem(key) === text) sessionStorage.removeItem(key);
    if (key === draftKey() && note.value === text) note.value = "";
  };
}
