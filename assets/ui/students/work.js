// An exercise on a phone. The server marks; this shows the gaps, sends the answers and plays the sound.

import { Clips } from "../clips.js";
import { element, redraw, setText } from "../dom.js";
import { Outbox, Shelf } from "./server.js";

const LONGEST_ANSWER = 500;
const TYPING_PAUSE_MS = 1200;
const KEY_POLL_MS = 10000;
const NO_CORRECTIONS = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
const VERDICTS = { right: "✓ Right.", wrong: "✗ Not right.", "try again": "Not right yet. Try again." };

export function button(text, onclick, kind = "") {
  return Object.assign(element("button", { type: "button", class: kind }, text), { onclick });
}

export class Work {
  #gaps = [];
  /** What to bring up to date at each change. */
  #painters = [];
  #inFooter = [];

  constructor(work, footer) {
    this.work = work;
    const task = location.pathname + location.search;
    this.drafts = new Shelf(`draft ${work.student} ${task}`);
    this.outbox = new Outbox(work.student, task, (answer) => this.#received(answer));
    const screen = element("div", { class: "screen" });
    this.clips = new Clips(screen, () => this.#paint(), "This video cannot be played here. Tell your teacher.");
    this.clips.use(work.media);
    const parts = work.parts.map((part) => this.#part(part));
    this.nodes = [element("h1", {}, work.title), screen, ...parts, element("p", { class: "soft" }, work.credit)];
    this.#footer(footer);
    this.#restoreUnsent();
    // A test's answers are shown when the teacher closes it.
    setInterval(() => work.handed_in && !work.closed && !document.hidden && this.outbox.send(), KEY_POLL_MS);
  }

  get #isOver() {
    return this.work.closed || this.work.handed_in || this.outbox.waiting.some((entry) => entry.hand_in);
  }

  #isFinal = (gap) => ["right", "wrong"].includes(this.work.marks[gap.id].state);

  /** The gap's latest answer that has been given, whether or not the server has it. */
  #given(gap) {
    return this.outbox.waiting.filter(({ item }) => item === gap.id).pop()?.text ?? this.work.marks[gap.id].text;
  }

  #part(part) {
    const first = this.#gaps.length;
    const pauses = [];
    const cards = part.passages.map((lines) =>
      element("div", { class: "card" }, ...lines.flatMap((line) => this.#line(line, part, pauses))),
    );
    return element(
      "section",
      {},
      part.heading ? element("h2", {}, part.heading) : "",
      element("p", {}, part.instructions),
      part.rule ? element("p", { class: "rule" }, part.rule) : "",
      part.watch || pauses.length ? this.#wholeVideo(pauses) : "",
      part.bank.length ? this.#bank(part.bank, this.#gaps.slice(first)) : "",
      ...cards,
    );
  }

  #bank(words, gaps) {
    const nodes = words.map((word) => element("li", {}, word));
    this.#painters.push(() => {
      const used = gaps.map(({ field }) => field.value);
      for (const node of nodes) {
        const place = used.indexOf(node.textContent);
        node.classList.toggle("used", place >= 0);
        if (place >= 0) used.splice(place, 1);
      }
    });
    return element("ul", { class: "bank", "aria-label": "Word bank" }, ...nodes);
  }

  #line({ pieces, clip }, part, pauses) {
    const gaps = pieces.filter((piece) => piece.id).map((item) => this.#gap(item));
    const nodes = pieces.map((piece) => gaps.find((gap) => gap.id === piece.id)?.node ?? piece);
    const sentence = element("p", { class: gaps.length ? "sentence" : "context" }, ...nodes);
    if (!gaps.length) return [sentence];
    const listen = button("", () => this.clips.toggle(clip));
    const check = button("Check", () => gaps.forEach((gap) => this.#give(gap)), "primary");
    if (part.listen && this.clips.canPlay(clip)) pauses.push({ clip, sentence });
    this.#painters.push(() => {
      const isDone = gaps.every(this.#isFinal);
      // Outside listening, the sound would give the answer away.
      listen.hidden = !this.clips.canPlay(clip) || !(part.listen || isDone);
      setText(listen, clip && this.clips.playing?.id === clip.id ? "■ Stop" : "▶ Listen");
      check.hidden = this.work.mode === "test" || isDone || this.#isOver || gaps.every((gap) => gap.open);
    });
    const notes = element("div", { "aria-live": "polite" }, ...gaps.map((gap) => gap.note));
    return [sentence, notes, element("div", { class: "actions" }, listen, check)];
  }

  #gap({ id, number, hint, options, open }) {
    const named = { "aria-label": `Answer ${number}${hint && ` (${hint})`}`, "aria-describedby": `note-${id}` };
    const field = options.length
      ? element("select", named, ...["", ...options].map((value) => element("option", { value }, value)))
      : element(open ? "textarea" : "input", { ...named, ...NO_CORRECTIONS, maxlength: LONGEST_ANSWER });
    const box = element("span", { class: "box" }, element("span", { class: "number", "aria-hidden": true }, number), field);
    const node = element("span", {}, box, hint ? element("em", { class: "soft" }, ` (${hint})`) : "");
    const gap = { id, number, open, field, node, note: element("p", { class: "note", id: `note-${id}` }) };
    // In practice a half-typed word must not use up a try, so it waits on this device for Check.
    const savesItself = this.work.mode === "test" || open;
    field.oninput = () => {
      this.drafts.set(id, field.value);
      clearTimeout(gap.timer);
      if (savesItself) gap.timer = setTimeout(() => this.#give(gap), TYPING_PAUSE_MS);
      this.#paint();
    };
    field.onchange = () => savesItself && this.#give(gap);
    field.onkeydown = ({ key }) => key === "Enter" && !open && !options.length && this.#give(gap);
    this.#gaps.push(gap);
    return gap;
  }

  /** Plays on from where it last paused, to the end of the next sentence with a gap. */
  #wholeVideo(pauses) {
    const [start, end] = this.work.stretch;
    let next = 0;
    const play = button("", () => {
      if (this.clips.playing) return this.clips.stop();
      const pause = pauses[next];
      const from = Math.min(next ? pauses[next - 1].clip.end : start, pause?.clip.start ?? end);
      pause?.sentence.scrollIntoView({ block: "center" });
      next = pause ? (next + 1) % pauses.length : 0;
      this.clips.play({ id: "whole", start: from, end: pause?.clip.end ?? end, link: pause?.clip.link });
    });
    const label = () => (next ? "▶ Play on" : pauses.length ? "▶ Play it all, with pauses" : "▶ Play the video");
    this.#painters.push(() => setText(play, this.clips.playing?.id === "whole" ? "■ Stop" : label()));
    play.hidden = !Object.keys(this.work.media).length;
    const playOn = button("▶ Play on", play.onclick);
    this.#painters.push(() => (playOn.hidden = !next || Boolean(this.clips.playing)));
    this.#inFooter.push(playOn);
    return element("p", {}, play);
  }

  #footer(footer) {
    const [score, saved] = [element("strong"), element("span", { class: "soft" })];
    const handIn = button("Hand in", () => this.#handIn(), "primary");
    footer.replaceChildren(element("p", { role: "status" }, score, saved), ...this.#inFooter, handIn);
    footer.hidden = false;
    this.#painters.push(() => {
      handIn.hidden = this.work.mode !== "test" || this.#isOver;
      setText(score, this.#score());
      setText(saved, this.#saving());
    });
  }

  #score() {
    const { marks, mode, handed_in, closed } = this.work;
    const marked = this.#gaps.filter((gap) => !gap.open);
    if (mode === "test" && !handed_in && !closed) {
      return `${this.#gaps.filter((gap) => this.#given(gap)).length} of ${this.#gaps.length} done`;
    }
    return `Right: ${marked.filter((gap) => marks[gap.id].state === "right").length} of ${marked.length}`;
  }

  #saving() {
    const { work, outbox } = this;
    if (outbox.waiting.length && work.closed) return "Closed before your last answers arrived. Tell your teacher.";
    if (outbox.waiting.length) return outbox.problem ? `${outbox.problem} Your answers are kept here.` : "Saving…";
    if (work.closed) return "Your teacher has closed this.";
    if (work.handed_in) return "Handed in.";
    const isTyping = this.#gaps.some((gap) => gap.timer);
    return isTyping ? "Saving…" : this.#gaps.some((gap) => this.#given(gap)) ? "Saved" : "";
  }

  #give(gap) {
    gap.timer = clearTimeout(gap.timer);
    // Half of a character, as left by cutting a long text, could not be sent.
    const text = gap.field.value.replace(/\p{Cs}/gu, "").trim();
    const isNew = text !== this.#given(gap) && (text || this.work.mode === "test");
    if (isNew && !this.#isFinal(gap) && !this.#isOver) this.outbox.add({ item: gap.id, text });
    this.drafts.delete(gap.id);
    this.#paint();
  }

  #handIn() {
    this.#gaps.forEach((gap) => this.#give(gap));
    const empty = this.#gaps.filter((gap) => !this.#given(gap)).map((gap) => gap.number);
    const warning = empty.length ? `No answer yet for ${empty.join(", ")}. ` : "";
    if (confirm(`${warning}Hand in now? You cannot change your answers afterwards.`)) this.outbox.add({ hand_in: true });
    this.#paint();
  }

  #restoreUnsent() {
    const drafts = Object.fromEntries(this.drafts.entries());
    for (const gap of this.#gaps) {
      fill(gap.field, drafts[gap.id] ?? this.#given(gap));
      if (gap.id in drafts && (this.work.mode === "test" || gap.open)) this.#give(gap);
    }
    if (this.outbox.waiting.length) this.outbox.send();
    this.#paint();
  }

  #received({ marks, handed_in, closed }) {
    const before = this.#gaps.map((gap) => this.work.marks[gap.id].text);
    if (marks) Object.assign(this.work, { marks: { ...this.work.marks, ...marks }, handed_in, closed });
    // An answer from another tab or device shows here too, unless this one has been changed since.
    this.#gaps.forEach((gap, place) => gap.field.value.trim() === before[place] && fill(gap.field, this.#given(gap)));
    this.#paint();
  }

  #paint() {
    const isOver = this.#isOver;
    for (const gap of this.#gaps) {
      const { field, note, number } = gap;
      const { text, state, answer, reason } = this.work.marks[gap.id];
      if (this.#isFinal(gap)) fill(field, text);
      field[field.options ? "disabled" : "readOnly"] = isOver || this.#isFinal(gap);
      const shown = this.#isFinal(gap) || tidy(field.value) === tidy(text) ? state : "";
      field.dataset.state = note.dataset.state = shown;
      const key = answer && ` The answer is “${answer}”.`;
      redraw(note, [shown, answer, reason], () =>
        VERDICTS[shown] ? [`${number}. ${VERDICTS[shown]}${key} `, element("span", {}, reason)] : [],
      );
    }
    for (const paint of this.#painters) paint();
  }
}

const tidy = (text) => text.normalize("NFKC").replace(/[\s\p{C}]/gu, "");

function fill(field, text) {
  if (field.value.trim() === text) return;
  // An answer entered by the teacher, or given in another version, may not be among the options.
  if (field.options && ![...field.options].some(({ value }) => value === text)) field.add(new Option(text));
  field.value = text;
}
