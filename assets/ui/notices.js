// All that the editor has to tell or ask the teacher, above the transcript.

import { element, redraw, setText } from "./dom.js";
import { slice } from "./words.js";

const CONTEXT = 30;
const FEW_SLIPS = 3;

const button = (command, value, label) =>
  element("button", { class: "small", "data-do": command, value }, label);
const shortened = (text) => ([...text].length > 2 * CONTEXT ? `${slice(text, 0, 2 * CONTEXT)}…` : text);

function refusal({ edit, name, reason }) {
  const { about, typed } = edit.note;
  const text = `Not saved: ${name}${about ? ` (“${shortened(about)}”)` : ""}. ${reason}`;
  return element(
    "p",
    { class: "note" },
    text,
    typed ? element("span", {}, "You typed: ", element("q", { class: "typed" }, typed)) : "",
    edit.action === "Correct" ? button("correctAgain", edit.key, "Edit it again") : "",
    button("dismissRefusal", edit.key, "Dismiss"),
  );
}

function unanchored({ id, answer }) {
  const text = `The gap “${answer}” lost its words when the caption changed.`;
  return element(
    "p",
    { class: "note" },
    text,
    button("place", id, "Put it on a word"),
    button("dismiss", id, "Remove it"),
  );
}

function slipRow({ start, end, word, correction, sentence }, index) {
  const before = slice(sentence.text, 0, start).replace(new RegExp(`^.* (?=.{${CONTEXT}})`, "u"), "… ");
  const after = slice(sentence.text, end).replace(new RegExp(`(?<=.{${CONTEXT}}) .*$`, "u"), " …");
  return element(
    "li",
    { class: "row" },
    element("span", { class: "spacer" }, before, element("strong", { class: "slip" }, word), after),
    element(
      "span",
      { class: "row" },
      button("mendSlip", index, correction ? `Correct to “${correction}”` : `Leave out “${word}”`),
      button("keepSlip", index, `Keep “${word}”`),
    ),
  );
}

function drawSlips(ui, { slips }) {
  const count = (some, what) =>
    some.length ? `${some.length} ${some.length > 1 ? "words" : "word"} may ${what}` : "";
  const [misspelt, offensive] = [true, false].map((kind) =>
    slips.filter((slip) => Boolean(slip.correction) === kind),
  );
  const counts = [count(offensive, "offend"), count(misspelt, "be misspelt")];
  if (ui.slips.hidden) ui.slips.open = slips.length <= FEW_SLIPS;
  ui.slips.hidden = !slips.length;
  setText(ui.slipCount, `Check before students see it: ${counts.filter(Boolean).join(", and ")}`);
  redraw(ui.slipList, slips, () => slips.map(slipRow));
}

function status({ lost, savingProblem, edits, refused }) {
  if (lost) return "Not connected";
  if (edits.length) return savingProblem ? "Not saved yet" : "Saving…";
  return refused.length ? "Not all saved" : "Saved";
}

/** What keeps the server from its work, if anything does. */
export function trouble({ lost, savingProblem, describingProblem, edits }) {
  const waiting = "Keep this tab open: your changes wait here, and are saved as soon as they can be.";
  if (lost) return `QGen is not answering. ${waiting}`;
  return savingProblem && edits.length ? `${savingProblem} ${waiting}` : savingProblem || describingProblem;
}

export function drawNotices(ui, draft) {
  const { outbox, moving } = draft;
  setText(ui.status, status(outbox));
  setText(ui.trouble, trouble(outbox));
  redraw(ui.refusals, outbox.refused, () => outbox.refused.map(refusal));
  ui.moving.hidden = !moving;
  setText(ui.movingText, `Choose the new word for the gap “${moving?.answer}”.`);
  redraw(ui.unanchored, draft.unanchored, () => draft.unanchored.map(unanchored));
  drawSlips(ui, draft);
}
