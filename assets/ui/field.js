// A text field of the panel. It follows what is saved, even with the cursor in it, until the teacher types.
// What they type is then saved to the gap that it was typed for, whatever has been selected since.

export class Field {
  #gap = null;
  #typedFor = null;

  constructor(input, save) {
    this.input = input;
    this.save = save;
    input.oninput = () => (this.#typedFor ??= this.#gap);
    input.onchange = input.onblur = () => this.commit();
  }

  show(gap, value = "") {
    if (this.#typedFor && this.#typedFor.id !== gap?.id) this.commit();
    this.#gap = gap;
    if (!this.#typedFor && this.input.value !== value) this.input.value = value;
  }

  commit() {
    const gap = this.#typedFor;
    this.#typedFor = null;
    if (gap) this.save(gap, this.input.value);
  }
}
