// Small builders. Strings become text nodes, so speech and archive text are never read as markup.

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

function button(label, onclick, { key, pressed, kind = "", disabled = false, title } = {}) {
  const node = element("button", kind, label, key && element("kbd", "", key));
  Object.assign(node, { type: "button", onclick, disabled });
  if (key) node.dataset.key = key.toLowerCase();
  if (title) node.title = title;
  if (pressed !== undefined) node.ariaPressed = String(pressed);
  return node;
}

function link(label, href) {
  return Object.assign(element("a", "", label), { href, target: "_blank", rel: "noopener noreferrer" });
}

function clock(seconds) {
  if (seconds === null) return "";
  const whole = Math.max(0, Math.floor(seconds));
  const two = (number) => String(number).padStart(2, "0");
  const hours = Math.floor(whole / 3600);
  return `${hours ? `${hours}:` : ""}${two(Math.floor(whole / 60) % 60)}:${two(whole % 60)}`;
}

// A bare date is the same day everywhere. A moment falls on the reader's own day.
function longDate(iso) {
  const style = { dateStyle: "long", timeZone: iso.length > 10 ? undefined : "UTC" };
  return new Date(iso).toLocaleDateString("en-US", style);
}

function counted(number, noun) {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

function speakerOf(sentence) {
  return sentence.speaker || "Unknown speaker";
}

function byline(sentence) {
  const when = clock(sentence.start) || `sentence ${sentence.seq}`;
  const role = sentence.moderator ? " · moderator" : "";
  return element(
    "span",
    "byline",
    element("b", "", speakerOf(sentence)),
    element("span", "quiet", ` ${when}${role}`),
  );
}

// Rebuilds `parent` only when `inputs` differ from last time, so focus and selection survive.
function render(parent, inputs, build) {
  const shown = JSON.stringify(inputs);
  if (parent.shown === shown) return;
  parent.shown = shown;
  parent.replaceChildren(...[build()].flat(2).filter(Boolean));
}

// Leaves an open menu, and what is chosen in it, alone unless the choices have changed.
function offer(select, choices) {
  const chosen = select.value;
  render(select, choices, () => choices.map(([value, label]) => new Option(label, value)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
}

// Runs `job` on each item that is added, a slice at a time, so that a long event opens at once.
function backlog(job, afterSlice = () => {}) {
  const ITEMS_PER_SLICE = 150;
  const waiting = new Set();
  let timer;
  function work() {
    clearTimeout(timer);
    let left = ITEMS_PER_SLICE;
    for (const item of waiting) {
      if (left-- === 0) break;
      waiting.delete(item);
      job(item);
    }
    afterSlice();
    if (waiting.size > 0) timer = setTimeout(work, 30);
  }
  return (items) => {
    const older = [...waiting];
    waiting.clear();
    for (const item of [...items, ...older]) waiting.add(item);
    work();
  };
}
