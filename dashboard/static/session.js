// What this browser knows of one event, who is using it, and how it asks the server for things.

const NAME_KEY = "debate-monitor.name";
const TOAST_MILLISECONDS = 7000;
const SIGNED_OUT = "Reload the page and sign in.";

class Session extends EventTarget {
  sentences = new Map();
  bySeq = new Map();
  claims = new Map();
  summary = { events: [] };
  desk = { ratings: [], watchlist: [] };
  air = { card: null }; // What the overlay shows, and how many overlays are connected.
  decisions = new Decisions(this);
  chosen = null;
  cutoff = Infinity; // In a replay, the `seq` of the last sentence said so far.
  connected = false;

  constructor(root) {
    super();
    this.root = root;
    const asked = new URLSearchParams(location.search);
    this.event = asked.get("event") ?? "";
    this.linked = asked.get("claim");
  }

  part(id) {
    return this.root.querySelector(`#${id}`);
  }

  on(kinds, listener) {
    for (const kind of kinds.split(" ")) this.addEventListener(kind, ({ detail }) => listener(detail));
  }

  emit(kind, detail) {
    this.dispatchEvent(new CustomEvent(kind, { detail }));
  }

  get name() {
    return localStorage.getItem(NAME_KEY) ?? "";
  }

  set name(name) {
    localStorage.setItem(NAME_KEY, name.trim().split(/\s+/).join(" "));
    this.emit("name");
  }

  get sentence() {
    return this.sentences.get(this.chosen);
  }

  address(path, parameters = {}) {
    return `${path}?${new URLSearchParams({ event: this.event, ...parameters })}`;
  }

  choose(id) {
    this.chosen = id;
    history.replaceState(null, "", this.address("/", { claim: id }));
    this.emit("chosen");
  }

  listen() {
    this.disconnect?.();
    const takers = {
      summary: (summary) => {
        this.summary = summary;
        if (this.event || summary.events.length === 0) return this.emit("summary");
        this.event = summary.events[0].event;
        this.listen();
      },
      desk: (desk) => this.emit("desk", (this.desk = desk)),
      air: (air) => this.emit("air", (this.air = air)),
      health: (signs) => this.emit("health", signs),
      sentences: (changed) => this.take(changed),
    };
    this.disconnect = connect(
      this.address("/api/feed"),
      (kind, content) => takers[kind]?.(content),
      (connected) => this.emit("connection", (this.connected = connected)),
    );
  }

  take(changed) {
    let claimsChanged = false;
    for (const sentence of changed) {
      this.sentences.set(sentence.id, sentence);
      this.bySeq.set(sentence.seq, sentence);
      if (sentence.queued) this.claims.set(sentence.id, sentence);
      if (sentence.queued || this.claims.delete(sentence.id)) claimsChanged = true;
    }
    if (claimsChanged) this.emit("claims");
    this.emit("sentences", changed);
    if (this.sentences.has(this.linked)) {
      this.choose(this.linked);
      this.linked = null;
      this.emit("reveal");
    }
  }

  // Resolves to the answer, or to null once the journalist has been told what went wrong.
  async ask(path, { parameters, body, read = "json" } = {}) {
    try {
      const answer = await fetch(this.address(path, parameters), body && { method: "POST", body });
      if (answer.ok) return await answer[read]();
      this.tell(answer.status === 401 ? SIGNED_OUT : (await answer.json()).error);
    } catch {
      this.tell(UNANSWERED);
    }
    return null;
  }

  // `sentence` is the view that the journalist was looking at.
  decideOn(sentence, kind, details = {}) {
    return this.decisions.send([{ action: { kind, sentence: sentence.id, ...details }, seen: sentence.version }]);
  }

  tell(text) {
    const toast = this.part("toast");
    (this.root.querySelector("dialog[open]") ?? this.root.querySelector(".desk")).append(toast);
    Object.assign(toast, { textContent: text, hidden: false });
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MILLISECONDS);
  }

  untell(text) {
    if (this.part("toast").textContent === text) this.part("toast").hidden = true;
  }
}
