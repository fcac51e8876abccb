import { plain } from "./figures.ts";

/** Words that answers capitalise in headings, labels and by convention, and that name nothing. */
const COMMON_WORDS = new Set(
  `i ok am pm utc gmt cet cest eur usd gbp cny euro euros celsius fahrenheit wi-fi wifi ev atm id eta km
  monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun today tomorrow
  january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec tonight morning afternoon evening night day days
  a an the and or of for to from by in on at with via your my our you it is no not yes none all other
  best top good cheapest fastest closest nearest earliest latest highest lowest recommended rated
  recommendation option options alternative alternatives pick picks choice summary overview details
  note notes tip tips plan step itinerary trip travel journey route routes leg stop stops direct
  non-stop nonstop connecting connection outbound return flight flights train trains number status
  departure departs arrival arrives duration distance time times local total price prices cost fare
  toll tolls average seats rating reviews hours opening open closed now address location name type
  weather forecast current conditions condition temperature high low min max wind humidity rain snow
  precipitation storm clear sunny cloudy partly overcast driving walking cycling transit traffic
  hotel hotels restaurant restaurants cafe cafes place places airport station city centre center
  breakfast lunch dinner value budget available scheduled cancelled per person nearby results date
  north south east west european asian american french italian chinese japanese indian english`.split(
    /\s+/,
  ),
);

const WORD = String.raw`\p{Lu}[\p{sc=Latin}\d'’-]*`;
const RUN = new RegExp(String.raw`(?<![\p{sc=Latin}\d°])${WORD}(?: ${WORD})*`, "gu");
const OPENING = /(^|[.!?:|(\-—•#>"“。\d]|\p{Extended_Pictographic})\s*$/u;
/** A flight's number or an airport's code. */
const CODE = /^[A-Z]{1,2}\d{2,5}$|^[A-Z]{3}$/;

/** Capitalised words in a row. */
export interface Name {
  text: string;
  words: string[];
  /** Its first word may be capitalised only because it opens a sentence. */
  opens: boolean;
}

/** Lower case, with no accents or possessives, and one space around each word. */
export function wordsText(text: string): string {
  const bare = plain(text)
    .normalize("NFD")
    .replace(/\p{M}|['’]s\b/gu, "")
    .toLowerCase();
  return ` ${(bare.match(/\p{sc=Han}|[^\p{sc=Han}\P{L}]+|\d+/gu) ?? []).join(" ")} `;
}

export function namesIn(written: string): Name[] {
  const text = plain(written);
  return [...text.matchAll(RUN)].map(({ 0: run, index }) => {
    const words = run.split(" ");
    const opens =
      OPENING.test(text.slice(Math.max(0, index - 8), index)) && !CODE.test(words[0] ?? "");
    return { text: run, words, opens };
  });
}

function isCommon(word: string): boolean {
  const parts = word
    .toLowerCase()
    .replace(/['’]\w*$/, "")
    .split("-");
  return (
    word.length === 1 ||
    COMMON_WORDS.has(parts.join("-")) ||
    parts.every((part) => COMMON_WORDS.has(part))
  );
}

/** Whether it is more than common words and the start of a sentence. */
export function isProper({ words, opens }: Name): boolean {
  return words.slice(Number(opens)).some((word) => !isCommon(word));
}

/** The names that some texts hold. */
export class KnownNames {
  #text = "";
  readonly #whole = new Set<string>();

  add(text: string): void {
    this.#text += `${wordsText(text)}|`;
    for (const name of namesIn(text)) this.#whole.add(wordsText(name.text));
  }

  includes(phrase: string): boolean {
    return this.#text.includes(wordsText(phrase));
  }

  /**
   * Whether a name is known as written, or is made of whole known names and common words, as
   * "Take Paris CDG" is. Part of one known name with part of another is an invention.
   */
  supports({ words, opens }: Name): boolean {
    const rest = words.slice(Number(opens));
    if (this.includes(words.join(" ")) || rest.every(isCommon)) return true;
    const isPiece = (piece: string[], at: number) => {
      const text = piece.join(" ");
      if (this.#whole.has(wordsText(text))) return true;
      if (piece.length > 1) return false;
      return (
        isCommon(text) ||
        (opens && at === 0) ||
        text.split("-").every((end) => this.#whole.has(wordsText(end)))
      );
    };
    const reached = new Set([0]);
    for (const from of reached) {
      for (let to = from + 1; to <= Math.min(words.length, from + 8); to++) {
        if (isPiece(words.slice(from, to), from)) reached.add(to);
      }
    }
    // After an opening word, one word of a known name will do: "Try Heathrow".
    return reached.has(words.length) || (opens && rest.length === 1 && this.includes(rest.join()));
  }
}
