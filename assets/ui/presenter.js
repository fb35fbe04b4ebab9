// The projector view: one question at a time, with its clip, and its answer on request.

import { Clips } from "./clips.js";
import { byId, element, mount, redraw, setText } from "./dom.js";

const LONG_SENTENCE = 130;
// A presentation clicker sends Page Up and Page Down.
const KEYS = {
  arrowleft: "previous",
  pageup: "previous",
  arrowright: "next",
  pagedown: "next",
  p: "play",
  s: "slow",
  a: "reveal",
  f: "fullScreen",
};

class Presenter {
  position = 0;
  revealed = false;

  constructor(root) {
    const ui = (this.ui = byId(root));
    this.clips = new Clips(ui.screen, () => this.#draw());
    const actions = {
      previous: () => this.#step(-1),
      next: () => this.#step(1),
      play: () => this.clips.toggle(this.slide.clip),
      slow: () => (this.clips.slow = !this.clips.slow),
      reveal: () => (this.revealed = !this.revealed),
      picture: () => ui.screen.classList.toggle("unseen"),
      fullScreen: () =>
        document.fullscreenElement ? document.exitFullscreen() : ui.stage.requestFullscreen(),
    };
    for (const [name, action] of Object.entries(actions)) {
      ui[name].onclick = () => {
        action();
        this.#draw();
        if (ui[name].disabled) ui.stage.focus();
      };
    }
    addEventListener("keydown", this.#press);
  }

  get slide() {
    return this.quiz.slides[this.position];
  }

  update(quiz) {
    this.quiz = quiz;
    this.position = Math.min(this.position, quiz.slides.length - 1);
    this.clips.use(quiz.media);
    this.#draw();
  }

  close() {
    removeEventListener("keydown", this.#press);
    this.clips.close();
  }

  #press = (event) => {
    const button = this.ui[KEYS[event.key.toLowerCase()]];
    if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    button.click();
  };

  #step(step) {
    this.clips.stop();
    this.position += step;
    this.revealed = false;
  }

  #draw() {
    const { ui, quiz, clips, position } = this;
    setText(ui.title, quiz.title);
    setText(ui.credit, quiz.credit);
    setText(ui.instructions, quiz.instructions);
    setText(ui.position, `${position + 1} of ${quiz.slides.length}`);
    setText(ui.play, clips.playing ? "■ Stop" : "▶ Play sentence");
    setText(ui.reveal, this.revealed ? "Hide answer" : "Show answer");
    ui.previous.disabled = position === 0;
    ui.next.disabled = position === quiz.slides.length - 1;
    ui.play.hidden = ui.slow.hidden = !clips.canPlay(this.slide.clip);
    ui.slow.ariaPressed = clips.slow;
    ui.picture.ariaPressed = ui.screen.classList.contains("unseen");
    this.#drawQuestion();
  }

  #drawQuestion() {
    const { ui, slide, revealed } = this;
    redraw(ui.sentence, [slide, revealed], () => [
      slide.before,
      revealed
        ? element("span", { class: "blank revealed" }, slide.answer)
        : element("span", { class: "blank", role: "img", "aria-label": "gap" }, "\u00a0"),
      slide.hint && !revealed ? element("span", { class: "hint" }, ` (${slide.hint})`) : "",
      slide.after,
    ]);
    ui.sentence.classList.toggle("long", slide.before.length + slide.after.length > LONG_SENTENCE);
    setText(
      ui.others,
      revealed && slide.other_answers.length ? `Also right: ${slide.other_answers.join(", ")}` : "",
    );
    ui.options.classList.toggle("lettered", this.quiz.lettered);
    redraw(ui.options, [slide, revealed], () =>
      slide.options.map((word) =>
        element("li", { class: revealed && word === slide.right_option ? "right" : "" }, word),
      ),
    );
  }
}

export default mount(Presenter);
