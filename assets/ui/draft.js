// The quiz as the teacher sees it: what the server has saved, plus the edits on their way to it.
// It also holds the cursor, and turns what the teacher does at the cursor into edits.

import { follow } from "./anchors.js";
import { newId } from "./outbox.js";
import { preview } from "./preview.js";
import { overlap, sameWord, slice, union, wordsOf } from "./words.js";

const LEFT_OUT = "[…]";

export class Draft {
  sentences = [];
  positions = new Map();
  /** A sentence's id and an offset in it. */
  cursor = null;
  /** The gap that is waiting to be put on another word. */
  moving = null;
  /** The seconds of the video that the quiz is about, if not all. */
  timeRange = null;
  #text = null;
  #history = { undo: [], redo: [] };

  constructor(outbox) {
    this.outbox = outbox;
  }

  /** What the server need not send again. */
  get known() {
    const steps = Object.values(this.#history).flat();
    return { text_version: this.saved?.text_version, known_patches: steps.map(({ revision }) => revision) };
  }

  load(saved) {
    const known = Object.values(this.#history).flat();
    const patch = (revision) =>
      saved.patches[revision] ?? known.find((step) => step.revision === revision).patch;
    const withPatches = (steps) => steps.map((step) => ({ ...step, patch: patch(step.revision) }));
    this.#history = { undo: withPatches(saved.undo), redo: withPatches(saved.redo) };
    this.#text = saved.text ?? this.#text;
    this.saved = saved;
    this.#arrange();
  }

  edit(action, fields, note = {}) {
    this.outbox.add({ action, stage_id: this.saved.stage_id, ...fields }, note);
    this.#arrange();
  }

  #arrange() {
    const quiz = preview(
      { ...this.saved, sentences: this.#text.sentences },
      this.#history,
      this.outbox.edits,
    );
    if (quiz.sentences !== this.sentences) this.#lineUp(quiz.sentences);
    const position = (gap) => this.positions.get(gap.sentence_id);
    this.gaps = quiz.gaps
      .filter((gap) => this.positions.has(gap.sentence_id))
      .sort((one, other) => position(one) - position(other) || one.start - other.start)
      .map((gap, index) => ({ ...gap, number: index + 1 }));
    this.gapsBySentence = Map.groupBy(this.gaps, (gap) => gap.sentence_id);
    this.unanchored = quiz.unanchored;
    this.steps = quiz.steps;
    const isApproved = (slip) => quiz.approved_words.some((word) => sameWord(word, slip.word));
    this.slips = this.#text.slips.filter((slip) => !isApproved(slip)).flatMap((slip) => this.#located(slip));
    this.moving &&= [...this.gaps, ...this.unanchored].find((gap) => gap.id === this.moving.id);
  }

  #lineUp(sentences) {
    const position = this.positions.get(this.cursor?.id);
    this.sentences = sentences;
    this.positions = new Map(sentences.map((sentence, index) => [sentence.id, index]));
    if (this.cursor && !this.sentence) this.pointAt(sentences[Math.min(position, sentences.length - 1)].id);
  }

  /** A slip in its sentence as that now is, if it is still there and students may see it. */
  #located(slip) {
    const sentence = this.sentenceCalled(slip.sentence_id);
    if (!sentence || (this.isOutside(sentence) && !this.gapsIn(sentence).length)) return [];
    const saved = this.#text.sentences.find(({ id }) => id === sentence.id);
    const span = saved.text === sentence.text ? slip : follow(slip, saved.text, sentence.text);
    return span && slice(sentence.text, span.start, span.end) === slip.word
      ? { ...slip, ...span, sentence }
      : [];
  }

  isOutside({ start, end }) {
    const [from, to] = this.timeRange ?? [-Infinity, Infinity];
    return start !== null && (end <= from || start >= to);
  }

  get suggestions() {
    return this.gaps.filter((gap) => gap.state === "suggested");
  }

  get sentence() {
    return this.sentenceCalled(this.cursor?.id);
  }

  get words() {
    return this.sentence ? wordsOf(this.sentence.text, this.gapsIn(this.sentence)) : [];
  }

  get word() {
    const { words } = this;
    return words.find((word) => this.cursor.at < word.end) ?? words.at(-1);
  }

  get gap() {
    const { word } = this;
    return word && this.gapsIn(this.sentence).find((gap) => overlap(gap, word));
  }

  sentenceCalled(id) {
    return this.sentences[this.positions.get(id)];
  }

  gapsIn(sentence) {
    return this.gapsBySentence.get(sentence.id) ?? [];
  }

  pointAt(id, at = 0) {
    this.cursor = { id, at };
  }

  pointAtGap(gap) {
    if (gap) this.pointAt(gap.sentence_id, gap.start);
  }

  sentenceBeside(side) {
    return this.sentences[this.cursor ? this.positions.get(this.cursor.id) + side : 0];
  }

  stepSentence(step) {
    const next = this.sentenceBeside(step);
    if (next) this.pointAt(next.id);
    return Boolean(next);
  }

  stepWord(step) {
    const next = this.wordBeside(this.word, step);
    if (next) this.pointAt(this.cursor.id, next.start);
    else if (this.stepSentence(step) && step < 0) this.cursor.at = this.words.at(-1)?.start ?? 0;
  }

  /** Go to the next or the previous of `gaps`, and round again from the other end. */
  stepGap(step, gaps = this.gaps) {
    const here = this.positions.get(this.cursor?.id) ?? -1;
    const offset = this.gap?.start ?? this.cursor?.at;
    const ahead = (gap) => step * (this.positions.get(gap.sentence_id) - here || gap.start - offset) > 0;
    const ordered = step > 0 ? gaps : gaps.toReversed();
    this.pointAtGap(ordered.find(ahead) ?? ordered[0]);
  }

  /** The word just after (1) or just before (-1) a span of the cursor's sentence. */
  wordBeside(span, side) {
    if (!span) return undefined;
    if (side > 0) return this.words.find((word) => word.start >= span.end);
    return this.words.findLast((word) => word.end <= span.start);
  }

  wordsIn(gap) {
    return this.words.filter((word) => overlap(word, gap));
  }

  /** Blank a span of the cursor's sentence, as a new gap or as the new place of `gap`. */
  blank({ start, end }, gap) {
    const { id, text } = this.sentence;
    const place = { sentence_id: id, start, end, words: slice(text, start, end), old_text: text };
    const stays =
      gap?.sentence_id === id && gap.start === start && gap.end === end && this.gaps.includes(gap);
    if (!stays)
      this.edit(gap ? "Move" : "AddGap", { gap_id: gap?.id ?? newId(), ...place }, { about: place.words });
  }

  /** Make one gap of everything between two offsets of the cursor's sentence. */
  blankPhrase(from, to) {
    const span = { start: Math.min(from, to), end: Math.max(from, to) + 1 };
    const touched = this.gapsIn(this.sentence).filter((gap) => overlap(gap, span));
    const kept = touched.find((gap) => gap.state !== "suggested") ?? touched[0];
    this.blank([...this.wordsIn(span), ...touched].reduce(union), kept);
  }

  /** What Enter does: put down the gap being moved, or else blank or unblank the word. */
  toggle() {
    if (!this.word) return;
    if (this.moving) {
      this.blank(this.word, this.moving);
      this.moving = null;
    } else if (this.gap) this.editGap("Reject");
    else this.blank(this.word);
  }

  grow(side) {
    const span = this.gap ?? this.word;
    const next = this.wordBeside(span, side);
    if (!next) return;
    this.blankPhrase(span.start, next.start);
    this.cursor.at = next.start;
  }

  /** Drop a phrase's last (1) or first (-1) word. */
  shrink(side) {
    const words = this.wordsIn(this.gap);
    const kept = side > 0 ? words.slice(0, -1) : words.slice(1);
    this.blank(kept.reduce(union), this.gap);
    this.cursor.at = kept.at(side > 0 ? -1 : 0).start;
  }

  /** Shift and an arrow, as in selecting text: outwards grows the gap, and back again shrinks it. */
  stretch(side) {
    const words = this.gap ? this.wordsIn(this.gap) : [];
    const farEnd = side < 0 ? words.at(-1) : words[0];
    if (words.length > 1 && farEnd.start === this.word.start) this.shrink(-side);
    else this.grow(side);
  }

  editGap(action, fields, gap = this.gap, typed = "") {
    if (gap) this.edit(action, { gap_id: gap.id, ...fields }, { about: gap.answer, typed });
  }

  /** Decide on the gap at the cursor. After a suggestion, go on to the next one. */
  decide(action) {
    const wasSuggested = this.gap?.state === "suggested";
    if (wasSuggested || action !== "Accept") this.editGap(action);
    if (wasSuggested) this.stepGap(1, this.suggestions);
  }

  /** "undo" or "redo". The edit is named, so that the server never takes back another in its place. */
  step(direction) {
    const [next] = this.steps[direction];
    if (next) this.edit(direction === "undo" ? "Undo" : "Redo", { edit_key: next.key });
  }

  correct({ id, text: old_text }, text) {
    this.edit("Correct", { sentence_id: id, old_text, text }, { about: old_text, typed: text });
  }

  /** Correct a misspelt word, or leave out an offensive one. */
  mend({ sentence, start, end, correction }) {
    this.correct(
      sentence,
      slice(sentence.text, 0, start) + (correction || LEFT_OUT) + slice(sentence.text, end),
    );
  }

  nudge(seconds) {
    this.edit("Nudge", { sentence_id: this.sentence.id, ...seconds }, { about: this.sentence.text });
  }
}
