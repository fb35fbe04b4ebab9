// Carries edits to the server, one request at a time. Each edit has a key, by which the server applies it
// only once, so it can be sent again and again until it is acknowledged.

const POLL_MS = 2000;
const PATIENCE_MS = 15000;
const TICKET_ENDED = 403;
const REFUSED = 409;

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Outbox {
  /** Set while the server cannot be reached. */
  lost = false;
  #seen = {};
  #sending = false;
  #wanted = false;
  #describing = false;
  #describedAt = null;
  #listeners = new AbortController();

  constructor(quizId, listener) {
    // Session storage carries unsent edits over a refresh.
    this.name = `qgen-outbox-${quizId}`;
    this.edits = JSON.parse(sessionStorage.getItem(this.name) ?? "[]");
    this.listener = listener;
    // A message without edits brings in what another tab has changed.
    this.timer = setInterval(() => (this.edits.length || !document.hidden) && this.send(), POLL_MS);
    const { signal } = this.#listeners;
    addEventListener("focus", () => this.send(), { signal });
    addEventListener("beforeunload", (event) => this.edits.length && event.preventDefault(), { signal });
  }

  add(edit) {
    this.#keep([...this.edits, { ...edit, key: newId() }]);
    this.send();
  }

  async send() {
    this.#wanted = true;
    if (this.#sending) return;
    this.#sending = true;
    while (this.#wanted) {
      this.#wanted = false;
      await this.#exchange().catch(reportError);
    }
    this.#sending = false;
  }

  close() {
    clearInterval(this.timer);
    this.#listeners.abort();
  }

  async #exchange() {
    const sent = this.edits;
    const answer = await this.#post(
      "edits",
      { edits: sent, ...this.#seen },
      AbortSignal.timeout(PATIENCE_MS),
    );
    this.lost = !answer;
    if (!answer?.gaps) return this.listener.onTrouble(answer?.problem);
    this.#keep(this.edits.slice(sent.length));
    this.#seen = { revision: answer.revision, text_version: answer.text_version };
    this.listener.onSaved(answer);
    if (!answer.described) this.#describe(answer.revision);
  }

  /** Levels and alternatives need the models, so they are asked for separately and no edit waits. */
  async #describe(revision) {
    if (this.#describing || this.#describedAt === revision) return;
    this.#describing = true;
    const answer = await this.#post("descriptions", {});
    this.#describing = false;
    if (!answer) return;
    this.#describedAt = revision;
    if (answer.problem) this.listener.onTrouble(answer.problem);
    else this.send();
  }

  /** The server's answer or refusal, or null if there was neither. */
  async #post(route, message, signal) {
    try {
      const request = { method: "POST", body: JSON.stringify(message), signal };
      const response = await fetch(`${this.address}/${route}`, request);
      if (response.status === TICKET_ENDED) this.listener.onStale();
      return response.ok || response.status === REFUSED ? await response.json() : null;
    } catch {
      return null;
    }
  }

  #keep(edits) {
    this.edits = edits;
    sessionStorage.setItem(this.name, JSON.stringify(edits));
  }
}
