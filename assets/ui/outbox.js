// Streamlit merges triggers that come close together and drops those sent while it is away.
// So each edit gets a key and is sent with every message, until the server acknowledges that key.

const TICK_MS = 250;
const RESEND_MS = 1500;
const HEALTH_MS = 5000;
const IDLE_POLL_MS = 4000;

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Outbox {
  /** Set while the server is working on something that the editor wants to show soon. */
  expecting = false;
  /** Set while the server cannot be reached. */
  lost = false;
  #sentAt = Date.now();
  #unanswered = false;
  #listeners = new AbortController();

  constructor(quizId, { transmit, onTick }) {
    // Session storage carries unsent edits over a refresh or a visit to another page.
    this.name = `qgen-outbox-${quizId}`;
    this.edits = JSON.parse(sessionStorage.getItem(this.name) ?? "[]");
    this.transmit = transmit;
    this.timer = setInterval(() => {
      if (this.#due()) this.#sendAgain();
      onTick();
    }, TICK_MS);
    const { signal } = this.#listeners;
    addEventListener("focus", () => this.send(), { signal });
    addEventListener("beforeunload", (event) => this.edits.length && event.preventDefault(), { signal });
  }

  add(edit) {
    this.#keep([...this.edits, { ...edit, key: newId() }]);
    this.send();
  }

  send() {
    this.#sentAt = Date.now();
    this.#unanswered = true;
    this.transmit(this.edits);
  }

  acknowledge(keys) {
    this.#unanswered = this.lost = false;
    this.#keep(this.edits.filter((edit) => !keys.includes(edit.key)));
  }

  close() {
    clearInterval(this.timer);
    this.#listeners.abort();
  }

  #keep(edits) {
    this.edits = edits;
    sessionStorage.setItem(this.name, JSON.stringify(edits));
  }

  // Silence may only mean that the models are busy, so ask the server itself whether it is there.
  async #sendAgain() {
    const silent = this.#unanswered;
    this.send();
    if (!silent) return;
    const health = await fetch("_stcore/health", { signal: AbortSignal.timeout(HEALTH_MS) }).catch(
      () => null,
    );
    this.lost = this.#unanswered && !health?.ok;
  }

  // An empty message is a poll: it brings in new levels, and what another tab has changed.
  #due() {
    const quiet = Date.now() - this.#sentAt;
    if (this.edits.length || this.#unanswered) return quiet > RESEND_MS;
    return !document.hidden && quiet > (this.expecting ? TICK_MS : IDLE_POLL_MS);
  }
}
