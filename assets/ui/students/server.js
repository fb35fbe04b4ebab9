// Talks to the server, and keeps on this device whatever it has not yet confirmed.

const PATIENCE_MS = 10000;
const RETRY_MS = 2000;
const ANSWERS_AT_ONCE = 20;
const TOO_MUCH_AT_ONCE = 429;

/** The server's answer, which may be a `problem`. With `passing` it is worth trying again. */
export async function ask(route, message = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
  try {
    const request = { method: "POST", body: JSON.stringify(message), signal: controller.signal };
    const response = await fetch(`${location.pathname}/${route}${location.search}`, request);
    return { ...(await response.json()), passing: response.status >= 500 || response.status === TOO_MUCH_AT_ONCE };
  } catch {
    return { problem: "No connection.", passing: true };
  } finally {
    clearTimeout(timer);
  }
}

/** Small things in the browser's storage, an entry each, so that two tabs do not overwrite each other. */
export class Shelf {
  // Some browsers refuse storage. The entries then last only as long as the page.
  #unstored = new Map();

  constructor(prefix) {
    this.prefix = `qgen ${prefix} `;
  }

  entries() {
    const stored = attempt(() => Object.entries(localStorage)) ?? [];
    const own = stored.filter(([name]) => name.startsWith(this.prefix));
    return [...own.map(([name, value]) => [name.slice(this.prefix.length), JSON.parse(value)]), ...this.#unstored];
  }

  set(name, value) {
    if (attempt(() => localStorage.setItem(this.prefix + name, JSON.stringify(value))) === null) {
      this.#unstored.set(name, value);
    }
  }

  delete(name) {
    this.#unstored.delete(name);
    attempt(() => localStorage.removeItem(this.prefix + name));
  }
}

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** Each answer has a key, by which the server counts it once, so it is sent until it is confirmed. */
export class Outbox {
  problem = "";
  #sending = false;
  #wanted = false;

  constructor(student, task, onChange) {
    this.student = student;
    this.shelf = new Shelf(`unsent ${student} ${task}`);
    this.onChange = onChange;
    setInterval(() => this.waiting.length && this.send(), RETRY_MS);
    addEventListener("online", () => this.send());
  }

  /** Oldest first. */
  get waiting() {
    const entries = this.shelf.entries().map(([key, entry]) => ({ key, ...entry }));
    return entries.sort((one, other) => one.place - other.place);
  }

  /** An `item` and its `text`, or `hand_in`. */
  add(entry) {
    const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.shelf.set(key, { ...entry, place: (this.waiting.pop()?.place ?? 0) + 1 });
    this.send();
  }

  async send() {
    this.#wanted = true;
    if (this.#sending) return;
    this.#sending = true;
    while (this.#wanted) {
      this.#wanted = false;
      await this.#exchange();
    }
    this.#sending = false;
  }

  async #exchange() {
    const sent = this.waiting.slice(0, ANSWERS_AT_ONCE);
    const answers = sent.filter((entry) => entry.item);
    const answer = await ask("answer", { student: this.student, answers, hand_in: answers.length < sent.length });
    this.problem = answer.problem ?? "";
    // What a closed exercise did not take waits, in case the teacher opens it again.
    if (answer.marks && !answer.closed) {
      for (const { key } of sent) this.shelf.delete(key);
      if (this.waiting.length) this.#wanted = true;
    }
    this.onChange(answer);
  }
}
