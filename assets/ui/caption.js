// The dialog in which a sentence is corrected, split, or joined to the next.

import { setText } from "./dom.js";
import { newId } from "./outbox.js";
import { length, oneLine, slice } from "./words.js";

export class CaptionDialog {
  constructor(ui, draft, signal, onClose) {
    this.ui = ui;
    this.draft = draft;
    ui.caption.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      ui.captionForm.requestSubmit();
    };
    ui.caption.oninput = () => this.#showCut();
    document.addEventListener("selectionchange", () => this.isOpen && this.#showCut(), { signal });
    ui.captionForm.onsubmit = ({ submitter }) => {
      this.#save(submitter);
      onClose();
    };
    ui.captionDialog.onclose = onClose;
  }

  get isOpen() {
    return this.ui.captionDialog.open;
  }

  /** With the caret at the editor's cursor. */
  open(text = this.draft.sentence?.text) {
    const { ui, draft } = this;
    if (!draft.sentence) return;
    this.sentence = draft.sentence;
    this.next = draft.sentenceBeside(1);
    ui.join.disabled = !this.next;
    ui.caption.value = text;
    ui.captionDialog.showModal();
    const caret = slice(text, 0, draft.word?.start ?? 0).length;
    ui.caption.setSelectionRange(caret, caret);
    this.#showCut();
  }

  /** The text before the word at the caret, and from that word on. */
  #cut() {
    const { value, selectionStart } = this.ui.caption;
    const before = value.slice(0, selectionStart);
    const head = /\S/u.test(value[selectionStart] ?? "") ? before.replace(/\S+$/u, "") : before;
    return [oneLine(head), oneLine(value.slice(head.length))];
  }

  #showCut() {
    const [head, tail] = this.#cut();
    this.ui.split.disabled = !head || !tail;
    setText(this.ui.split, head && tail ? `Split before “${tail.split(" ")[0]}”` : "Split");
  }

  #save(button) {
    const { ui, draft, sentence } = this;
    const [text, sentence_id, about] = [oneLine(ui.caption.value), sentence.id, sentence.text];
    if (text !== sentence.text) draft.correct(sentence, text);
    if (button === ui.join) draft.edit("Join", { sentence_id, next_id: this.next.id }, { about });
    if (button !== ui.split) return;
    const at = length(this.#cut()[0]) + 1;
    draft.edit("Split", { sentence_id, old_text: text, at, new_id: `s${newId()}` }, { about });
  }
}
