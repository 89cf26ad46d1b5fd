// What this browser knows of one event, who is using it, and how it asks the server for things.

const NAME_KEY = "debate-monitor.name";
const TOAST_MILLISECONDS = 7000;

class Session extends EventTarget {
  sentences = new Map();
  bySeq = new Map();
  claims = new Map();
  summary = { events: [] };
  desk = { ratings: [], watchlist: [] };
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

  // Each connection starts with everything there is, so one that was lost misses nothing.
  listen() {
    this.feed?.close();
    const feed = (this.feed = new EventSource(this.address("/api/feed")));
    const hear = (kind, take) => feed.addEventListener(kind, ({ data }) => take(JSON.parse(data)));
    feed.onopen = feed.onerror = () => {
      this.connected = feed.readyState === EventSource.OPEN;
      this.emit("connection");
      if (feed.readyState === EventSource.CLOSED) setTimeout(() => this.listen(), 2000);
    };
    hear("summary", (summary) => {
      this.summary = summary;
      if (this.event || summary.events.length === 0) return this.emit("summary");
      this.event = summary.events[0].event;
      this.listen();
    });
    hear("desk", (desk) => this.emit("desk", (this.desk = desk)));
    hear("health", (signs) => this.emit("health", signs));
    hear("sentences", (changed) => this.take(changed));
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
      this.tell(answer.status === 401 ? "Reload the page and sign in." : (await answer.json()).error);
    } catch {
      this.tell("The server did not answer. Check that this was saved, and try again if not.");
    }
    return null;
  }

  async decide(action, seen) {
    if (!this.name && !(await askName(this))) return null;
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.ask("/api/decide", { body: JSON.stringify({ id, by: this.name, seen, action }) });
  }

  // `sentence` is the view that the journalist was looking at.
  decideOn(sentence, kind, details = {}) {
    return this.decide({ kind, sentence: sentence.id, ...details }, sentence.version);
  }

  tell(text) {
    const toast = this.part("toast");
    (this.root.querySelector("dialog[open]") ?? this.root.querySelector(".desk")).append(toast);
    Object.assign(toast, { textContent: text, hidden: false });
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MILLISECONDS);
  }
}
