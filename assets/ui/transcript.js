// Draws the transcript. Only the sentences that changed are rebuilt, so scroll position and focus stay.

import { hasDoubts } from "./answers.js";
import { element, redraw } from "./dom.js";
import { overlap, wordsOf } from "./words.js";

const LONG_TRANSCRIPT = 200;

function clock(seconds) {
  return new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^00:0?|^0/, "");
}

/** The text from `start` to `end`, with each word in an element of its own. */
function run(characters, words, { start, end }, underlines) {
  const nodes = [];
  let at = start;
  for (const word of words.filter((word) => overlap(word, { start, end }))) {
    const names = underlines.filter((line) => overlap(line, word)).map(({ name }) => name);
    const attributes = { class: ["word", ...names].join(" "), "data-at": word.start };
    const text = characters.slice(word.start, word.end).join("");
    nodes.push(characters.slice(at, word.start).join(""), element("span", attributes, text));
    at = word.end;
  }
  return [...nodes, characters.slice(at, end).join("")];
}

function markedText(text, marks, underlines) {
  const characters = [...text];
  const words = wordsOf(text, marks);
  const nodes = [];
  let at = 0;
  for (const mark of marks) {
    const remove = element("button", {
      class: "unblank",
      tabindex: -1,
      "aria-label": `Remove gap ${mark.number}`,
    });
    const label = `${mark.number}${mark.badge}`;
    const attributes = { class: `gap ${mark.state}`, "data-gap": mark.id, "data-label": label };
    nodes.push(...run(characters, words, { start: at, end: mark.start }, underlines));
    nodes.push(element("mark", attributes, ...run(characters, words, mark, underlines), remove));
    at = mark.end;
  }
  return [...nodes, ...run(characters, words, { start: at, end: characters.length }, underlines)];
}

function markOf(gap) {
  const { id, start, end, state, number } = gap;
  return {
    id,
    start,
    end,
    state,
    number,
    badge: (state === "suggested" ? "" : " ✓") + (hasDoubts(gap) ? " !" : ""),
  };
}

function timeStamp(sentence, playable) {
  if (sentence.start === null) return "";
  const time = clock(sentence.start);
  if (!playable) return element("span", { class: "time" }, time);
  return element("button", { class: "time", tabindex: -1, "aria-label": `Play from ${time}` }, time);
}

function pencil() {
  const label = "Correct, split or join this sentence";
  return element("button", { class: "pencil", tabindex: -1, "aria-label": label, title: `${label} (E)` });
}

export class Transcript {
  #rows = new Map();
  #stale = [];
  #highlighted = [];

  constructor(node) {
    this.node = node;
  }

  draw(draft, clips, page) {
    if (this.sentences !== draft.sentences) this.#lineUp(draft.sentences);
    else if (this.page !== page) this.#stale = [...this.#rows.keys()];
    this.page = page;
    const marked = [...draft.gapsBySentence.keys(), ...draft.slips.map((slip) => slip.sentence_id)];
    for (const id of [...this.#stale, ...marked]) this.#drawSentence(draft.sentenceCalled(id), draft, clips);
    // Next time, only a sentence that has a gap or a slip now or then can differ.
    this.#stale = marked;
    this.#highlight(draft, clips.playing);
  }

  /** Bring the cursor into view, if it is not there already. */
  reveal(block = "nearest") {
    this.node.querySelector(".current")?.scrollIntoView({ block });
  }

  #drawSentence(sentence, draft, clips) {
    const row = this.#rows.get(sentence.id);
    const marks = draft.gapsIn(sentence).map(markOf);
    // A sentence that was corrected since the models picked has no picks.
    const picked = this.page.picks[sentence.id];
    const picks = Object.entries(picked?.text === sentence.text ? picked.spans : {});
    const slips = draft.slips.filter((slip) => slip.sentence === sentence);
    const underlines = [
      ...picks.map(([name, [start, end]]) => ({ name, start, end })),
      ...slips.map(({ start, end }) => ({ name: "slip", start, end })),
    ];
    const playable = clips.canPlay(sentence);
    redraw(row, [sentence.text, sentence.start, playable, marks, underlines], () => [
      timeStamp(sentence, playable),
      element("span", { class: "text" }, ...markedText(sentence.text, marks, underlines)),
      pencil(),
    ]);
    row.classList.toggle("outside", draft.isOutside(sentence));
  }

  #lineUp(sentences) {
    this.sentences = sentences;
    this.node.classList.toggle("long", sentences.length > LONG_TRANSCRIPT);
    const old = this.#rows;
    const rowOf = (id) => old.get(id) ?? element("p", { class: "sentence", "data-id": id });
    this.#rows = new Map(sentences.map(({ id }) => [id, rowOf(id)]));
    this.#stale = [...this.#rows.keys()];
    for (const [id, row] of old) if (!this.#rows.has(id)) row.remove();
    let next = this.node.firstChild;
    for (const row of this.#rows.values()) {
      if (row === next) next = row.nextSibling;
      else this.node.insertBefore(row, next);
    }
  }

  #highlight({ sentence, word, gap }, playing) {
    for (const [node, name] of this.#highlighted) node?.classList.remove(name);
    const row = this.#rows.get(sentence?.id);
    const cursor = row?.querySelector(`[data-at="${word?.start}"]`);
    this.#highlighted = [
      [row, "current"],
      [cursor, "cursor"],
      [gap && cursor?.closest(".gap"), "selected"],
      [this.#rows.get(playing?.id), "playing"],
    ];
    for (const [node, name] of this.#highlighted) node?.classList.add(name);
  }
}
