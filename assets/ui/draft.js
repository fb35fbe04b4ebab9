// The quiz as the teacher sees it: what the server has saved, plus the edits on their way to it.
// It also holds the cursor, and turns what the teacher does at the cursor into edits.

import { newId } from "./outbox.js";
import { preview } from "./preview.js";
import { overlap, slice, union, wordsOf } from "./words.js";

export class Draft {
  sentences = [];
  positions = new Map();
  /** A sentence's id and an offset in it. */
  cursor = null;
  /** The gap that is waiting to be put on another word. */
  moving = null;

  constructor(outbox) {
    this.outbox = outbox;
  }

  load(saved) {
    this.saved = saved;
    if (saved.sentences) {
      const position = this.positions.get(this.cursor?.id);
      this.sentences = saved.sentences;
      this.positions = new Map(this.sentences.map((sentence, index) => [sentence.id, index]));
      if (this.cursor && !this.sentence)
        this.pointAt(this.sentences[Math.min(position, this.sentences.length - 1)].id);
    }
    this.#arrange();
  }

  edit(action, fields = {}) {
    this.outbox.add({ action, ...fields });
    this.#arrange();
  }

  #arrange() {
    const { edits } = this.outbox;
    const position = (gap) => this.positions.get(gap.sentence_id);
    this.gaps = preview(this.saved.gaps, edits)
      .filter((gap) => this.positions.has(gap.sentence_id))
      .sort((one, other) => position(one) - position(other) || one.start - other.start)
      .map((gap, index) => ({ ...gap, number: index + 1 }));
    this.gapsBySentence = Map.groupBy(this.gaps, (gap) => gap.sentence_id);
    this.unanchored = this.saved.unanchored.filter((gap) => !edits.some((edit) => edit.gap_id === gap.id));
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
    const place = { sentence_id: id, start, end, words: slice(text, start, end) };
    const stays =
      gap?.sentence_id === id && gap.start === start && gap.end === end && this.gaps.includes(gap);
    if (!stays) this.edit(gap ? "Move" : "AddGap", { gap_id: gap?.id ?? newId(), ...place });
  }

  /** Make one gap of everything between two offsets of the cursor's sentence. */
  blankPhrase(from, to) {
    const span = { start: Math.min(from, to), end: Math.max(from, to) + 1 };
    const touched = this.gapsIn(this.sentence).filter((gap) => overlap(gap, span));
    this.blank([...this.wordsIn(span), ...touched].reduce(union), touched[0]);
  }

  /** What Enter does: put down the gap being moved, or else blank or unblank the word. */
  toggle() {
    if (!this.word) return;
    if (this.moving) {
      this.blank(this.word, this.gaps.find((gap) => gap.id === this.moving.id) ?? this.moving);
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

  editGap(action, fields) {
    if (this.gap) this.edit(action, { gap_id: this.gap.id, ...fields });
  }

  /** Decide on the gap at the cursor. After a suggestion, go on to the next one. */
  decide(action) {
    const wasSuggested = this.gap?.state === "suggested";
    if (wasSuggested || action !== "Accept") this.editGap(action);
    if (wasSuggested) this.stepGap(1, this.suggestions);
  }

  editSentence(action, fields) {
    if (this.sentence)
      this.edit(action, { sentence_id: this.sentence.id, old_text: this.sentence.text, ...fields });
  }
}
