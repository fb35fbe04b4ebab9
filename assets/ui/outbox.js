// Carries edits to the server, one request at a time. Each edit has a key, by which the server applies it
// only once, so it is sent again and again until it is stored or refused.

const POLL_MS = 2000;
const PATIENCE_MS = 15000;
const DESCRIBE_AGAIN_MS = 10000;
const TICKET_ENDED = 403;
const FAILED = 409;

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

const outboxes = new Map();

/** A quiz's outbox outlives its editor, so edits are still delivered after the teacher turns to another page. */
export function outboxOf(quizId) {
  if (!outboxes.has(quizId)) outboxes.set(quizId, new Outbox(quizId));
  return outboxes.get(quizId);
}

class Outbox {
  /** Set while the server cannot be reached. */
  lost = false;
  /** Why the server cannot save, or cannot describe gaps, for as long as it cannot. */
  savingProblem = "";
  describingProblem = "";
  /** The open editor: { known(), onSaved(answer), onChange(), onStale() }. */
  listener = null;
  #sending = false;
  #wanted = false;
  #describing = false;
  #described = {};

  constructor(quizId) {
    // Session storage carries waiting and refused edits over a refresh.
    this.name = `qgen-edits-${quizId}`;
    const kept = JSON.parse(sessionStorage.getItem(this.name) ?? "{}");
    this.edits = kept.edits ?? [];
    this.refused = kept.refused ?? [];
    // A message without edits brings in what another tab has changed.
    const poll = () => (this.edits.length || (this.listener && !document.hidden)) && this.send();
    setInterval(poll, POLL_MS);
    addEventListener("focus", poll);
    addEventListener("beforeunload", (event) => {
      this.listener?.onLeaving();
      if (this.edits.length) event.preventDefault();
    });
  }

  /** `note` stays in this tab: { about, typed }, to name the edit and hand back its text if it is refused. */
  add(edit, note) {
    this.edits = [...this.edits, { ...edit, key: newId(), note }];
    this.send();
    this.#keep();
  }

  dismiss(key) {
    this.refused = this.refused.filter(({ edit }) => edit.key !== key);
    this.#keep();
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

  async #exchange() {
    const { edits: sent, listener } = this;
    const message = { edits: sent.map(({ note, ...edit }) => edit), ...listener?.known() };
    const answer = await this.#post("edits", message, AbortSignal.timeout(PATIENCE_MS));
    // The page around the editor may still show the failure.
    if (this.savingProblem && answer?.gaps) this.listener?.onStale();
    this.lost = !answer;
    this.savingProblem = answer?.problem ?? "";
    if (!answer?.gaps) return this.listener?.onChange();
    for (const { key, ...why } of answer.refusals)
      this.refused.push({ edit: sent.find((edit) => edit.key === key), ...why });
    this.edits = this.edits.slice(sent.length);
    this.#keep();
    if (answer.described) this.describingProblem = "";
    else this.#describe(answer.revision);
    if (listener === this.listener) listener?.onSaved(answer);
  }

  /** Levels and alternatives need the models, so they are asked for separately and no edit waits. */
  async #describe(revision) {
    const tried =
      this.#described.revision === revision && Date.now() < this.#described.at + DESCRIBE_AGAIN_MS;
    if (this.#describing || tried) return;
    this.#describing = true;
    const answer = await this.#post("descriptions", {});
    this.#describing = false;
    this.#described = { revision, at: Date.now() };
    this.describingProblem = answer?.problem ?? "";
    this.send();
  }

  /** The server's answer, or why it failed, or null if there was neither. */
  async #post(route, message, signal) {
    try {
      const request = { method: "POST", body: JSON.stringify(message), signal };
      const response = await fetch(`${this.address}/${route}`, request);
      if (response.status === TICKET_ENDED) this.listener?.onStale();
      return response.ok || response.status === FAILED ? await response.json() : null;
    } catch {
      return null;
    }
  }

  #keep() {
    sessionStorage.setItem(this.name, JSON.stringify({ edits: this.edits, refused: this.refused }));
  }
}
