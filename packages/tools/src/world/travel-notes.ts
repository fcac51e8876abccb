export const NOTES_TITLE = "For travellers";
/** A search gets the notes only if it asks for one of their subjects. */
export const NOTED =
  /plug|socket|adapt[eo]r|emergency|ambulance|\bside\b|\bleft\b|(?:calling|dial\w*|country) code|插[头座]|急救|救护|靠[左右]|区号/i;

/** Model-written, and checked against no source: country, socket, ambulance, calling code, and L if traffic keeps left. */
const ROWS = `AE G 998 971, AR I 107 54, AT F 144 43, AU I 000 61 L, BE E 112 32, BG F 112 359, BR N 192 55, CA B 911 1, CH J 144 41,
  CN I 120 86, CY G 112 357 L, CZ E 112 420, DE F 112 49, DK K 112 45, EE F 112 372, EG C 123 20, ES F 112 34, FI F 112 358,
  FR E 112 33, GB G 999 44 L, GR F 112 30, HK G 999 852 L, HR F 112 385, HU F 112 36, ID F 112 62 L, IE G 112 353 L, IL H 101 972,
  IN D 112 91 L, IS F 112 354, IT L 112 39, JP A 119 81 L, KE G 999 254 L, KR F 119 82, LT F 112 370, LU F 112 352, LV F 112 371,
  MA E 15 212, MT G 112 356 L, MX B 911 52, MY G 999 60 L, NL F 112 31, NO F 113 47, NZ I 111 64 L, PL E 112 48, PT F 112 351,
  RO F 112 40, RS F 194 381, RU F 112 7, SE F 112 46, SG G 995 65 L, SI F 112 386, SK E 112 421, TH O 1669 66 L, TR F 112 90,
  US B 911 1, VN C 115 84, ZA M 10177 27 L`;

/** What a visitor to a country asks, and the Factbook does not tell. */
export function notesOn(country: string): string | undefined {
  const row = ROWS.split(/,\s+/).find((one) => one.startsWith(country));
  const [, socket, ambulance, code, left] = row?.split(" ") ?? [];
  return (
    row &&
    `Sockets are of type ${socket}. For an ambulance, call ${ambulance}. ` +
      `Cars drive on the ${left ? "left" : "right"}. The calling code is +${code}.`
  );
}
