// What the gaps will look like once an edit is saved, so that a click shows at once.
// The server's answer replaces this guess. Applying an edit twice changes nothing.

import { overlap } from "./words.js";

const UNDESCRIBED = {
  band: null,
  reasons: [],
  alternatives: [],
  distractors: [],
  also_accept: [],
  spellings: [],
};

const change = (gaps, id, fields) => gaps.map((gap) => (gap.id === id ? { ...gap, ...fields(gap) } : gap));
const remove = (gaps, { gap_id }) => gaps.filter((gap) => gap.id !== gap_id);

function place(gaps, { gap_id, sentence_id, start, end, words }) {
  const placed = { ...UNDESCRIBED, id: gap_id, sentence_id, start, end, answer: words, state: "added" };
  const covered = (gap) => gap.sentence_id === sentence_id && overlap(gap, placed);
  return [...gaps.filter((gap) => gap.id !== gap_id && !covered(gap)), placed];
}

function accept(gaps, ids) {
  return gaps.map((gap) =>
    gap.state === "suggested" && ids.includes(gap.id) ? { ...gap, state: "accepted" } : gap,
  );
}

const PREVIEWS = {
  AddGap: place,
  Move: place,
  Reject: remove,
  TooHard: remove,
  Accept: (gaps, edit) => accept(gaps, [edit.gap_id]),
  AcceptAll: (gaps, edit) => accept(gaps, edit.gap_ids),
  SetAnswers: (gaps, edit) => change(gaps, edit.gap_id, () => ({ also_accept: edit.answers })),
  SetDistractors: (gaps, edit) => change(gaps, edit.gap_id, () => ({ distractors: edit.distractors })),
  SetLevel: (gaps, edit) => change(gaps, edit.gap_id, () => ({ teacher_level: edit.level })),
  AcceptAnswer: (gaps, edit) =>
    change(gaps, edit.gap_id, (gap) => ({
      also_accept: [...new Set([...gap.also_accept, edit.answer])],
      alternatives: gap.alternatives.filter((word) => word !== edit.answer),
    })),
};

export function preview(gaps, edits) {
  return edits.reduce((shown, edit) => PREVIEWS[edit.action]?.(shown, edit) ?? shown, gaps);
}
