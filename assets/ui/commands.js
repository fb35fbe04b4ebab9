// Everything the teacher can do in the editor. A button names its command in `data-do`; keys are listed below.

import { slice } from "./words.js";

const NUDGE_SECONDS = 0.25;

function split(draft) {
  const first = draft.gap ?? draft.word;
  // An opening quotation mark or bracket goes with its word.
  const before = slice(draft.sentence.text, 0, first.start).replace(/(?<=\s)\S+$/u, "");
  draft.editSentence("Split", { at: [...before].length });
}

export const COMMANDS = {
  nextWord: ({ draft }) => draft.stepWord(1),
  previousWord: ({ draft }) => draft.stepWord(-1),
  nextSentence: ({ draft }) => draft.stepSentence(1),
  previousSentence: ({ draft }) => draft.stepSentence(-1),
  nextGap: ({ draft }) => draft.stepGap(1),
  previousGap: ({ draft }) => draft.stepGap(-1),

  toggle: ({ draft }) => draft.toggle(),
  accept: ({ draft }) => draft.decide("Accept"),
  reject: ({ draft }) => draft.decide("Reject"),
  tooHard: ({ draft }) => draft.decide("TooHard"),
  acceptAll: ({ draft }) => draft.edit("AcceptAll", { gap_ids: draft.suggestions.map((gap) => gap.id) }),
  undo: ({ draft }) => draft.edit("Undo"),

  grow: ({ draft }, side) => draft.grow(Number(side)),
  shrink: ({ draft }, side) => draft.shrink(Number(side)),
  stretchLeft: ({ draft }) => draft.stretch(-1),
  stretchRight: ({ draft }) => draft.stretch(1),
  move: ({ draft }) => (draft.moving = draft.gap),
  place: ({ draft }, id) => (draft.moving = draft.unanchored.find((gap) => gap.id === id)),
  dismiss: ({ draft }, id) => draft.edit("Reject", { gap_id: id }),

  acceptAnswer: ({ draft }, answer) => draft.editGap("AcceptAnswer", { answer }),
  dropAnswer: ({ draft }, answer) => draft.editGap("Reconsider", { answer }),

  correct: (editor) => editor.openCaption(),
  split: ({ draft }) => split(draft),
  join: ({ draft }) => draft.editSentence("Join", { next_id: draft.sentenceBeside(1).id }),
  nudgeStart: ({ draft }, side) => draft.editSentence("Nudge", { start_by: side * NUDGE_SECONDS }),
  nudgeEnd: ({ draft }, side) => draft.editSentence("Nudge", { end_by: side * NUDGE_SECONDS }),

  play: ({ draft, clips }) => clips.toggle(draft.sentence),
  slow: ({ clips }) => (clips.slow = !clips.slow),
  cancel: (editor) => editor.cancel(),
};

const KEYS = {
  arrowright: "nextWord",
  arrowleft: "previousWord",
  arrowdown: "nextSentence",
  arrowup: "previousSentence",
  "shift+arrowright": "stretchRight",
  "shift+arrowleft": "stretchLeft",
  enter: "toggle",
  " ": "toggle",
  n: "nextGap",
  "shift+n": "previousGap",
  a: "accept",
  "shift+a": "acceptAll",
  x: "reject",
  delete: "reject",
  backspace: "reject",
  h: "tooHard",
  m: "move",
  e: "correct",
  p: "play",
  s: "slow",
  u: "undo",
  "ctrl+z": "undo",
  escape: "cancel",
};

/** The name of the command that a key press stands for, if any. */
export function commandFor({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const typing = target.matches("input, textarea, select") && key !== "Escape";
  const pressing = target.matches("button, summary, a") && (key === "Enter" || key === " ");
  if (typing || pressing || altKey) return undefined;
  return KEYS[(ctrlKey || metaKey ? "ctrl+" : "") + (shiftKey ? "shift+" : "") + key.toLowerCase()];
}
