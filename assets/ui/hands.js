// The count of hands in the presenter: how many of the class had the question on show right.

import { element, setText } from "./dom.js";

export class Hands {
  /** The counts typed on this page. All are sent each time, as Streamlit merges messages that come quickly. */
  #typed = {};

  constructor(node) {
    const field = (label) => element("input", { type: "number", min: 0, max: 500, "aria-label": label });
    [this.right, this.attempts] = [field("Hands right"), field("Students asked")];
    [this.label, this.status] = [element("span"), element("span", { class: "muted", role: "status" })];
    this.right.oninput = this.attempts.oninput = () => this.#count();
    this.node = node;
    node.append(this.label, this.right, "right of", this.attempts, this.status);
  }

  /** `hands` has the class's id and size, and the `counts` that are saved, by the question's number. */
  update(hands, send) {
    if (hands?.class !== this.hands?.class) [this.#typed, this.number, this.size] = [{}, null, hands?.size];
    [this.hands, this.send] = [hands, send];
  }

  show(number) {
    this.node.hidden = !this.hands;
    if (!this.hands) return;
    if (number !== this.number) {
      const [right, attempts] = this.#typed[number] ?? this.hands.counts[number] ?? [];
      this.right.value = attempts ? right : "";
      this.attempts.value = attempts || this.size || "";
    }
    this.number = number;
    const isSaved = String(this.#entered) === String(this.hands.counts[number]);
    const status = this.#entered ? (isSaved ? "Saved" : "Saving…") : "Check both numbers";
    setText(this.label, `Hands for ${number}:`);
    setText(this.status, this.right.value === "" ? "" : status);
  }

  /** Null while the two numbers cannot be a count. An empty box takes the count back. */
  get #entered() {
    if (this.right.value === "") return [0, 0];
    const [right, attempts] = [this.right.valueAsNumber, this.attempts.valueAsNumber];
    return this.right.validity.valid && this.attempts.validity.valid && right <= attempts ? [right, attempts] : null;
  }

  #count() {
    this.size = this.attempts.value;
    if (this.#entered) {
      this.#typed[this.number] = this.#entered;
      this.send("hands", { class: this.hands.class, counts: { ...this.#typed } });
    }
    this.show(this.number);
  }
}
