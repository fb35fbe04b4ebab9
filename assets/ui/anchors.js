// A quick guess at where a gap's words are in a corrected sentence. The server has the last word.

import { overlap, sameWord, slice, wordsOf } from "./words.js";

/** How many items two lists share at their start, and then at their end. */
function sharedEnds(one, other, same) {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && same(one[head], other[head])) head++;
  while (head + tail < most && same(one.at(-1 - tail), other.at(-1 - tail))) tail++;
  return [head, tail];
}

/** Whether two words differ by one letter, or by the order of two. */
function isRespelt(old, word) {
  const [head, tail] = sharedEnds(old, word, sameWord);
  const [was, is] = [old, word].map((each) => each.slice(head, each.length - tail));
  return (
    old.length > 2 && (Math.max(was.length, is.length) < 2 || (was.length === 2 && is === was[1] + was[0]))
  );
}

/** For each old word, the index of the new one that it became. */
function matches(old, words) {
  const [head, tail] = sharedEnds(old, words, sameWord);
  const places = (list, word) => [...list.keys()].filter((index) => sameWord(list[index], word));
  return old.map((word, index) => {
    if (index < head) return index;
    if (index >= old.length - tail) return index + words.length - old.length;
    const [before, after] = [places(old, word), places(words, word)];
    if (before.length === after.length) return after[before.indexOf(index)];
    return old.length === words.length && isRespelt(word, words[index]) ? index : undefined;
  });
}

/** The span of `text` that a span of `oldText` became, if any. */
export function follow(span, oldText, text) {
  const [old, words] = [wordsOf(oldText, []), wordsOf(text, [])];
  const spelt = (spans, whole) => spans.map(({ start, end }) => slice(whole, start, end));
  const matched = matches(spelt(old, oldText), spelt(words, text));
  const own = [...old.keys()].filter((index) => overlap(old[index], span));
  const moved = own.map((index) => matched[index]);
  if (!moved.length || !moved.every((index, step) => index === moved[0] + step)) return null;
  return {
    start: words[moved[0]].start + span.start - old[own[0]].start,
    end: words[moved.at(-1)].end + span.end - old[own.at(-1)].end,
  };
}
