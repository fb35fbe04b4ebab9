// Offsets count code points, as Python's do, so an emoji in a caption does not shift its gaps.

const WORD = /\p{N}+(?:[.,:]\p{N}+)+|[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’][\p{L}\p{M}]+)*/gu;

export const slice = (text, start, end) => [...text].slice(start, end).join("");
export const overlap = (one, other) => one.start < other.end && other.start < one.end;
export const union = (one, other) => ({
  start: Math.min(one.start, other.start),
  end: Math.max(one.end, other.end),
});

/** The spans of a sentence's words. A gap that ends inside a word ("I|'ve") divides it. */
export function wordsOf(text, gaps) {
  const edges = gaps.flatMap((gap) => [gap.start, gap.end]);
  const words = [];
  let [read, end] = [0, 0];
  for (const match of text.matchAll(WORD)) {
    const start = end + [...text.slice(read, match.index)].length;
    end = start + [...match[0]].length;
    read = match.index + match[0].length;
    const cuts = [...new Set([start, ...edges.filter((edge) => start < edge && edge < end), end])];
    for (let i = 1; i < cuts.length; i++) words.push({ start: cuts[i - 1], end: cuts[i] });
  }
  return words;
}

export const length = (text) => [...text].length;
export const sameWord = (one, other) => plain(one) === plain(other);
const plain = (word) => word.toLowerCase().replaceAll("’", "'");

/** Typed text as the server will store it: on one line, and with no invisible characters but joiners. */
export function oneLine(typed) {
  const spaced = typed.normalize("NFC").replace(/[^\S\ufeff]/gu, " ");
  return spaced
    .replace(/(?![\u200c\u200d\u{e0020}-\u{e007f}])[\p{Cc}\p{Cf}\p{Cs}]/gu, "")
    .replace(/ +/g, " ")
    .trim();
}
