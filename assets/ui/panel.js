// The panel beside the transcript: all about the gap and the sentence at the cursor.

import { element, redraw, setText } from "./dom.js";
import { slice } from "./words.js";

const PICKERS = { labeler: "word-by-word", pointer: "whole-sentence" };

function origin({ state, picked_by }) {
  if (state === "added" || !picked_by) return "Your own gap.";
  const status = state === "accepted" ? "Accepted." : "Suggested.";
  if (picked_by.length > 1) return `${status} Both models put it first in this sentence.`;
  if (picked_by.length) return `${status} The ${PICKERS[picked_by[0]]} model put it first in this sentence.`;
  return `${status} It ranks well with the two models together.`;
}

function chip(action, word, sign, label) {
  return element("button", { class: "chip", "data-do": action, value: word, "aria-label": label }, sign);
}

/** Show a saved value in a field, unless the teacher is typing there. */
function fill(field, value) {
  if (!field.matches(":focus")) field.value = value;
}

function drawLevel(ui, gap) {
  setText(ui.band, gap.teacher_level ?? gap.band ?? "…");
  setText(ui.reasons, gap.band ? gap.reasons.join(" · ") : "Working out the level…");
  ui.level.value = gap.teacher_level ?? "";
}

function drawAnswers(ui, gap) {
  ui.hint.hidden = !gap.hint;
  setText(ui.hint, `Students get the hint “${gap.hint}”`);
  ui.flag.hidden = !gap.alternatives.length;
  redraw(ui.alternatives, gap.alternatives, () =>
    gap.alternatives.map((word) => chip("acceptAnswer", word, `+ ${word}`, `Accept ${word} too`)),
  );
  redraw(ui.answers, [gap.spellings, gap.also_accept], () => [
    ...gap.spellings.map((word) => element("span", { class: "chip" }, word)),
    ...gap.also_accept.map((word) => chip("dropAnswer", word, `${word} ×`, `Stop accepting ${word}`)),
  ]);
  [...ui.distractors.children].forEach((field, index) => fill(field, gap.distractors[index] ?? ""));
}

function drawGap(ui, draft) {
  const { gap } = draft;
  const suggested = gap.state === "suggested";
  setText(ui.answer, `${gap.number}. ${gap.answer}`);
  setText(ui.origin, origin(gap));
  setText(ui.reject, suggested ? "Reject" : "Remove");
  // Not hidden, or Remove would slide under a pointer that is clicking through the suggestions.
  ui.accept.disabled = !suggested;
  ui.growLeft.disabled = !draft.wordBeside(gap, -1);
  ui.growRight.disabled = !draft.wordBeside(gap, 1);
  ui.shrinkLeft.hidden = ui.shrinkRight.hidden = draft.wordsIn(gap).length < 2;
  drawLevel(ui, gap);
  drawAnswers(ui, gap);
}

function drawSentence(ui, draft, clips) {
  const { sentence, word, gap } = draft;
  const first = gap ?? word;
  ui.split.hidden = !draft.wordBeside(first, -1);
  if (first) setText(ui.split, `Split before “${slice(sentence.text, first.start, first.end)}”`);
  ui.join.hidden = !draft.sentenceBeside(1);
  ui.clip.hidden = !clips.canPlay(sentence);
  if (ui.clip.hidden) return;
  setText(ui.clipStart, `Clip starts at ${sentence.start.toFixed(1)} s`);
  setText(ui.clipEnd, `Clip ends at ${sentence.end.toFixed(1)} s`);
}

function drawWord(ui, { sentence, word, moving }) {
  setText(ui.notAGap, `“${slice(sentence.text, word.start, word.end)}” is not a gap.`);
  setText(ui.blank, moving ? "Move the gap here" : "Blank it");
}

export function drawPanel(ui, draft, clips) {
  ui.welcome.hidden = Boolean(draft.sentence);
  ui.gapCard.hidden = !draft.gap;
  ui.wordCard.hidden = !draft.word || Boolean(draft.gap);
  ui.sentenceCard.hidden = !draft.sentence;
  if (draft.gap) drawGap(ui, draft);
  else if (draft.word) drawWord(ui, draft);
  if (draft.sentence) drawSentence(ui, draft, clips);
}
