// Plays one sentence at a time. Nothing is fetched from the video's site until the first play.

import { element } from "./dom.js";
import { PLAYERS } from "./players.js";

const SLOW_RATE = 0.75;
const WATCH_MS = 20;
const ADD_A_COPY = "This video cannot be played here. You can add a copy of it under Video details.";

export class Clips {
  /** The sentence being played, if any. */
  playing = null;
  #slow = false;
  #media = {};
  #player = null;
  /** The entries of `media` that have not failed. */
  #ways = [];

  /** `advice` is shown if no player works. */
  constructor(screen, onChange, advice = ADD_A_COPY) {
    this.advice = advice;
    this.screen = screen;
    this.onChange = onChange;
  }

  get slow() {
    return this.#slow;
  }

  /** It takes effect at once, in a clip that is playing too. */
  set slow(isSlow) {
    this.#slow = isSlow;
    if (this.playing) this.#player.setRate(this.#rate);
  }

  get #rate() {
    return this.#slow ? SLOW_RATE : 1;
  }

  /** `media` has an address for each kind of player that might play the video, best first. */
  use(media) {
    if (JSON.stringify(media) === JSON.stringify(this.#media)) return;
    this.close();
    this.#media = media;
    this.#ways = Object.entries(media);
  }

  canPlay(sentence) {
    return sentence?.start != null && Boolean(Object.keys(this.#media).length || sentence.link);
  }

  toggle(sentence) {
    if (this.playing?.id === sentence?.id) this.stop();
    else this.play(sentence);
  }

  play(sentence) {
    if (!this.canPlay(sentence)) return;
    if (!this.#ways.length) {
      if (sentence.link) open(sentence.link, "qgen-video", "noopener");
      return;
    }
    if (!this.#player) {
      const [kind, address] = this.#ways[0];
      this.#player = new PLAYERS[kind](address, this.#fail);
      this.screen.replaceChildren(this.#player.node);
    }
    this.playing = sentence;
    this.#player.play(sentence, this.#rate);
    clearInterval(this.watch);
    this.watch = setInterval(() => (this.#player.time ?? -1) >= sentence.end && this.stop(), WATCH_MS);
    this.onChange();
  }

  stop() {
    if (!this.playing) return;
    clearInterval(this.watch);
    this.#player.pause();
    this.playing = null;
    this.onChange();
  }

  close() {
    clearInterval(this.watch);
    this.#player?.close();
    this.#player = this.playing = null;
    this.screen.replaceChildren();
  }

  #fail = () => {
    const sentence = this.playing;
    this.close();
    this.#ways.shift();
    if (this.#ways.length) return this.play(sentence);
    const link = { href: sentence?.link, target: "_blank", rel: "noopener" };
    const offer = link.href ? element("a", link, "Open it at this sentence") : "";
    this.screen.append(element("p", { class: "note", role: "alert" }, this.advice, offer));
    this.onChange();
  };
}
