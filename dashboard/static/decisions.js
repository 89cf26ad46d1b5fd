// Sends this browser's decisions, one request at a time, and says so if one was not saved.

const ANSWER_MILLISECONDS = 15000;
const SLOW_MILLISECONDS = 1500;
const UNANSWERED = "The server did not answer. Check that this was saved, and try again if not.";

class Decisions {
  #waiting = new Map();
  #last = Promise.resolve();

  constructor(session) {
    this.session = session;
  }

  // Each change has an `action` and the version that was `seen`. They are saved together or not
  // at all. Resolves to whether they were. A change that is already on its way is not sent again.
  async send(changes, onConflict) {
    const { session } = this;
    if (!session.name && !(await askName(session))) return false;
    const key = JSON.stringify(changes);
    if (!this.#waiting.has(key)) {
      this.#last = this.#last.then(() => this.#save(changes, onConflict)).finally(() => this.#waiting.delete(key));
      this.#waiting.set(key, this.#last);
    }
    return this.#waiting.get(key);
  }

  // Waits for no name and no other request, and tries until the server answers. It is sent once
  // more after any request that it overtook, which may be the approval.
  async takeDown(kind, sentence) {
    const overtaken = this.#waiting.size > 0 && this.#last;
    await this.#insist({ kind, sentence });
    if (overtaken) await overtaken.then(() => this.#insist({ kind, sentence }));
  }

  async #insist(action) {
    const { session } = this;
    const body = this.#body([{ action, seen: 0 }]);
    const unsent = "The server cannot be reached. Keep this page open: it takes the card down as soon as it can.";
    let answer;
    while (!(answer = await this.#post(body, SILENCE_MILLISECONDS))) {
      session.tell(unsent);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
    session.untell(unsent);
    if (answer.error) session.tell(answer.error);
  }

  async #save(changes, onConflict) {
    const { session } = this;
    if (!session.connected) return session.tell("Not saved: the connection is lost. Try again when it is back.");
    const slow = setTimeout(() => session.tell("Saving…"), SLOW_MILLISECONDS);
    const answer = await this.#post(this.#body(changes), ANSWER_MILLISECONDS);
    clearTimeout(slow);
    session.untell("Saving…");
    const { error, informed } = answer ?? { error: UNANSWERED };
    if (informed && onConflict) {
      const refused = Number(informed.id.split(".").at(-1));
      onConflict(error, changes.with(refused, { ...changes[refused], seen: informed.seen, withdraws: informed.withdraws }));
    } else if (error) {
      session.tell(error);
    }
    return !error;
  }

  #body(changes) {
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const by = this.session.name || "Someone";
    return JSON.stringify(changes.map((change, at) => ({ ...change, by, id: `${id}.${at}` })));
  }

  // Resolves to null if there was no answer from the server itself.
  async #post(body, milliseconds) {
    try {
      const options = { method: "POST", body, signal: AbortSignal.timeout(milliseconds) };
      const answer = await fetch(this.session.address("/api/decide"), options);
      return answer.status === 401 ? { error: SIGNED_OUT } : await answer.json();
    } catch {
      return null;
    }
  }
}
