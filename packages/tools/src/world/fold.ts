const MARKS = /[\u0300-\u036f'’‘ʻʼ`.]/g;
const GAPS = /[\s\-–/()·]+/g;

/** A name without case, accents and punctuation, so that its spellings compare equal. */
export function fold(name: string): string {
  if (/^([A-Za-z]+ )*[A-Za-z]+$/.test(name)) return name.toLowerCase();
  return name.normalize("NFKD").toLowerCase().replace(MARKS, "").replace(GAPS, " ").trim();
}
