// What the quiz will look like once the waiting edits are saved, so that each shows at once and the next can
// build on it. The server's answer replaces this guess. A quiz is { sentences, gaps, unanchored, approved_words }.

import { follow } from "./anchors.js";
import { length, oneLine, overlap, sameWord, slice } from "./words.js";

const UNDECIDED = { also_accept: [], ruled_out: [], own_hint: null, options: [], teacher_level: null };
const UNDESCRIBED = {
  band: null,
  band_reasons: [],
  practises: "",
  reason: "",
  hint: "",
  keyed: [],
  open: [],
  hinted: [],
};
const SEPARATOR = /;|(?<!\d)[,/]|[,/](?!\d)/;

const accepted = (gap) => (gap.state === "suggested" ? { ...gap, state: "accepted" } : gap);
const without = (words, ...unwanted) =>
  words.filter((word) => !unwanted.some((other) => sameWord(word, other)));
const including = (words, ...more) =>
  more.reduce((all, word) => (without([word], ...all).length ? [...all, word] : all), words);
const collide = (one, other) => one.sentence_id === other.sentence_id && overlap(one, other);

function changeGaps(quiz, ids, changed) {
  const change = (gap) => (ids.includes(gap.id) ? changed(gap) : gap);
  return { ...quiz, gaps: quiz.gaps.flatMap(change), unanchored: quiz.unanchored.flatMap(change) };
}

/** The preview of an edit that changes some fields of one gap. */
const onGap = (fields) => (quiz, edit) =>
  changeGaps(quiz, [edit.gap_id], (gap) => ({ ...accepted(gap), ...fields(gap, edit) }));

const remove = (quiz, { gap_id }) => changeGaps(quiz, [gap_id], () => []);

function place(quiz, { gap_id, sentence_id, start, end, words, old_text }) {
  const text = quiz.sentences.find(({ id }) => id === sentence_id)?.text ?? "";
  const span = text === old_text ? { start, end } : follow({ start, end }, old_text, text);
  if (!span) return quiz;
  const where = { ...UNDESCRIBED, id: gap_id, sentence_id, ...span, answer: words };
  const stretched = quiz.gaps.find((gap) => gap.id === gap_id && collide(gap, where));
  const carried = quiz.unanchored.find((gap) => gap.id === gap_id) ?? UNDECIDED;
  const placed = { ...(stretched ? accepted(stretched) : { ...carried, state: "added" }), ...where };
  const rest = remove(quiz, { gap_id });
  return { ...rest, gaps: [...rest.gaps.filter((gap) => !collide(gap, placed)), placed] };
}

/** Replace `count` sentences by others. `placeOf` gives each of their gaps its sentence and span, or null. */
function rewrite(quiz, first, count, sentences, placeOf) {
  const ids = quiz.sentences.slice(first, first + count).map(({ id }) => id);
  const [gaps, unanchored] = [[], [...quiz.unanchored]];
  for (const gap of quiz.gaps) {
    if (!ids.includes(gap.sentence_id)) gaps.push(gap);
    else {
      const { sentence, start, end } = placeOf(gap) ?? {};
      if (!sentence) unanchored.push(gap);
      else
        gaps.push({ ...gap, sentence_id: sentence.id, start, end, answer: slice(sentence.text, start, end) });
    }
  }
  return { ...quiz, sentences: quiz.sentences.toSpliced(first, count, ...sentences), gaps, unanchored };
}

/** The preview of an edit of a sentence, unless that is no longer as the teacher saw it. */
const onSentence = (change) => (quiz, edit) => {
  const position = quiz.sentences.findIndex(({ id }) => id === edit.sentence_id);
  const old = quiz.sentences[position];
  return old && old.text === (edit.old_text ?? old.text) ? change(quiz, position, old, edit) : quiz;
};

const shifted = (sentence, { start, end }, by) => ({ sentence, start: start + by, end: end + by });

function correct(quiz, position, old, edit) {
  const sentence = { ...old, text: oneLine(edit.text) };
  return rewrite(quiz, position, 1, [sentence], (gap) => {
    const span = follow(gap, old.text, sentence.text);
    return span && { sentence, ...span };
  });
}

function split(quiz, position, old, { at, new_id }) {
  const first = { ...old, text: slice(old.text, 0, at).trim() };
  const second = { ...old, id: new_id, text: slice(old.text, at) };
  return rewrite(quiz, position, 1, [first, second], (gap) => {
    if (gap.end <= at) return shifted(first, gap, 0);
    return gap.start >= at ? shifted(second, gap, -at) : null;
  });
}

function join(quiz, position, first, { next_id }) {
  const second = quiz.sentences[position + 1];
  if (second?.id !== next_id) return quiz;
  const joined = { ...first, text: `${first.text} ${second.text}`, end: second.end ?? first.end };
  const offset = (gap) => (gap.sentence_id === next_id ? length(first.text) + 1 : 0);
  return rewrite(quiz, position, 2, [joined], (gap) => shifted(joined, gap, offset(gap)));
}

function nudge(quiz, position, old, { start_by = 0, end_by = 0 }) {
  const nudged = { ...old, start: Math.max(old.start + start_by, 0), end: old.end + end_by };
  return { ...quiz, sentences: quiz.sentences.with(position, nudged) };
}

function acceptAnswer(gap, { answer }) {
  const words = (SEPARATOR.test(gap.answer) ? [answer] : answer.split(SEPARATOR))
    .map(oneLine)
    .filter(Boolean);
  const also_accept = without(including(gap.also_accept, ...words), gap.answer);
  return { also_accept, ruled_out: without(gap.ruled_out, ...words) };
}

const PREVIEWS = {
  AddGap: place,
  Move: place,
  Reject: remove,
  TooHard: remove,
  Accept: onGap(() => ({})),
  AcceptAll: (quiz, { gap_ids }) => changeGaps(quiz, gap_ids, accepted),
  AcceptAnswer: onGap(acceptAnswer),
  RuleOut: onGap((gap, { answer }) => ({
    also_accept: without(gap.also_accept, answer),
    ruled_out: including(gap.ruled_out, answer),
  })),
  Reconsider: onGap((gap, { answer }) => ({
    also_accept: without(gap.also_accept, answer),
    ruled_out: without(gap.ruled_out, answer),
  })),
  SetHint: onGap((gap, { hint }) => ({ own_hint: hint })),
  SetDistractor: onGap((gap, { position, word }) => ({
    options: [0, 1, 2].map((index) => (index === position ? word : (gap.options[index] ?? ""))),
  })),
  SetLevel: onGap((gap, { level }) => ({ teacher_level: level })),
  Correct: onSentence(correct),
  Split: onSentence(split),
  Join: onSentence(join),
  Nudge: onSentence(nudge),
  ApproveWord: (quiz, { word }) => ({ ...quiz, approved_words: including(quiz.approved_words, word) }),
};

/** The quiz with a saved edit undone or redone. A patch has the parts that change, by id: null for one that goes. */
function patched(quiz, patch) {
  const merged = (parts, changes) => ({
    ...Object.fromEntries(parts.map((part) => [part.id, part])),
    ...changes,
  });
  const gaps = (parts, changes) =>
    Object.values(merged(parts, changes))
      .filter(Boolean)
      .map((gap) => ({
        ...UNDESCRIBED,
        ...parts.find((old) => old.id === gap.id && old.answer === gap.answer),
        ...gap,
      }));
  const sentences = merged(quiz.sentences, patch.sentence);
  return {
    sentences: (patch.order ?? quiz.sentences.map(({ id }) => id)).map((id) => sentences[id]).filter(Boolean),
    gaps: gaps(quiz.gaps, patch.gap),
    unanchored: gaps(quiz.unanchored, patch.unanchored),
    approved_words: patch.approved_words ?? quiz.approved_words,
  };
}

/** The quiz after the edits, with the steps that can then be undone and redone, next first. */
export function preview(quiz, history, edits) {
  const saved = (step) => ({ ...step, take: (now) => patched(now, step.patch) });
  const steps = { undo: history.undo.map(saved), redo: history.redo.map(saved) };
  for (const edit of edits) {
    const before = quiz;
    const [from, to] = { Undo: ["undo", "redo"], Redo: ["redo", "undo"] }[edit.action] ?? [];
    if (!from) {
      quiz = PREVIEWS[edit.action](quiz, edit);
      steps.undo.unshift({ key: edit.key, take: () => before });
      steps.redo = [];
    } else if (steps[from][0]?.key === edit.edit_key) {
      const step = steps[from].shift();
      quiz = step.take(quiz);
      steps[to].unshift({ ...step, take: () => before });
    }
  }
  return { ...quiz, steps };
}
