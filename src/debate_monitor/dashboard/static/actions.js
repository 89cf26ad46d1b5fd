// The card's buttons and its note field. They keep their places while the card grows below them.

function actions(session) {
  const note = session.part("note");
  const draftKey = () => `debate-monitor.note ${session.event} ${session.chosen}`;
  const act = (kind, details) => () => session.decideOn(session.sentence, kind, details);

  function approve() {
    const { text, speaker, rating, wording, named } = session.sentence;
    if (!named) return session.tell("Name the speaker first, with Correct.");
    if (!rating) return session.tell("Give the desk's rating first.");
    return act("approve", { text, speaker, rating, wording })();
  }

  function standing({ queued, status, owner, rating }) {
    const whose = owner ? `${owner} has this claim.` : "Nobody has this claim.";
    if (!queued) return "Not flagged.";
    if (status === "approved") return `● On air as ${rating}. ${whose}`;
    if (status === "reopened") return `↺ Off air: it changed after it was approved. ${whose}`;
    return status === "dismissed" ? "✕ Dismissed." : whose;
  }

  function bar({ queued, status, owner, rating }) {
    const [mine, onAir] = [owner && owner === session.name, status === "approved"];
    const idle = !queued || status === "dismissed";
    const ratings = session.desk.ratings.map((name, at) =>
      button(name, act("rate", { rating: name }), { key: `${at + 1}`, pressed: name === rating, disabled: onAir }),
    );
    const steps = [
      mine ? button("Let go", act("release"), { key: "T" }) : button(owner ? "Take over" : "Take", act("take"), { key: "T" }),
      idle ? button("Flag", act("flag"), { key: "F" }) : button("Dismiss", act("dismiss"), { key: "D", disabled: onAir }),
      button("Correct", () => openCorrection(session), { key: "C" }),
      button("Search", () => openSearch(session), { key: "S" }),
      // Going on air takes two keys, so that a stray one cannot do it.
      onAir
        ? button("Retract", act("retract"), { key: "R", kind: "primary danger" })
        : button("Approve", approve, { key: "⇧A", kind: "primary" }),
    ];
    return [element("div", "buttons steps", steps), element("div", "buttons ratings", ratings)];
  }

  function show() {
    if (!session.sentence) return;
    const { queued, status, owner, rating } = session.sentence;
    const inputs = [queued, status, owner, rating, session.name, session.desk.ratings];
    render(session.part("actions"), inputs, () => bar(session.sentence));
    Object.assign(session.part("standing"), { textContent: standing(session.sentence), className: status ?? "" });
  }

  session.on("sentences name desk chosen", show);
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
