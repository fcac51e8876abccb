const MARK = "[secret]";

/** After these names, even a plain word is the secret. */
const PASSWORD =
  "pass ?(?:word|phrase|code)|passwd|(?<![a-z])pwd?|passwort|kennwort|contraseña|mot de passe";
/** These have other senses, as in "subway token" and "drop a pin", so the value must look the part. */
const CODE =
  "(?<![a-z])(?:pin(?: code| number)?|cv[vc]2?|otp|secret|" +
  "(?:security|verification|access|login|door|gate|alarm|2fa|one-time) code|" +
  "(?:api|access|secret|private|licen[cs]e|auth|my)[ _-]?key)|token";
const CHINESE = "密码|密碼|口令|验证码|密钥|秘钥|令牌|pin码|パスワード";

/** Printable, and of no script that runs on into the next word. */
const LETTER = String.raw`[!-~\u00a1-\u052f]`;
const VALUE = String.raw`"[^"]{1,200}"|'[^']{1,200}'(?![a-z])|\d{1,4}(?:[ -]\d{1,4}){1,7}(?![\w:])|${LETTER}+`;
/** As in "the password for my hotel account is". */
const OWNER = String.raw`(?: (?:for|of|to|on|at)(?: [\w.'@[\]-]{1,40}){1,4}?)??`;
const VERB =
  "(?: (?:is|was|ist|es|est|lautet|should be|will be|would be)|'s)(?: (?:now|still|just|set to))?(?: ?[:=] ?| )";
const SIGN = `["']? ?(?:=>|[:=]) ?`;

const STATED = [
  `(?<name>${PASSWORD}|${CODE})${OWNER}(?<link>${VERB}|${SIGN})`,
  `(?:change|set|update)d? (?:[a-z]+ ){1,3}(?<name>${PASSWORD}|${CODE})(?<link> to )`,
  `(?<name>${PASSWORD}|${CODE})(?:,? it'?s | it is | - | )`,
  `(?<name>${CHINESE}) ?(?<link>(?:就?是|为|為|は|[修更]?改[成为]|设置?[成为]|[:=]) ?:? ?)?`,
].map((lead) => new RegExp(`(?<lead>${lead})(?=(?<value>${VALUE}))`, "gi"));
const NAMED_AFTER = new RegExp(
  String.raw`(?<![^ ])(${LETTER}{4,200})(?= (?:is|as) (?:my|our|the) (?:\w+ )?(${PASSWORD}|${CODE})\b)`,
  "gi",
);
const NAMES_ONE = new RegExp(`${PASSWORD}|${CODE}|${CHINESE}`, "i");
const IS_PASSWORD = new RegExp(`^(?:${PASSWORD}|${CHINESE})$`, "i");

/** What people say of a password, where they do not give it. */
const REMARK = new RegExp(
  `^(?:[a-z]{3,}ed|${(
    "a an the my your our his her their its it this that i we you he she they there here what " +
      "how where when why which who can cant can't could do does is isn't please help need not no " +
      "none never too so very also still just now again always already in on at for to of with " +
      "from about as by and or but if same different wrong right correct incorrect invalid valid " +
      "weak strong long short old new lost stolen broken forgot forgotten reset set sent gone ok " +
      "okay fine good bad safe secure insecure unknown hard easy difficult due out up free " +
      "available necessary mandatory optional case case-sensitive blank empty something " +
      "missing expiring failing used written given hidden shown sorry nicht falsch incorrecta"
  ).replaceAll(" ", "|")})$`,
  "i",
);

function isSecret(name: string, value: string, isStated: boolean): boolean {
  if (/^["']?\[[a-z]+[:\]]/.test(value) || !/[\p{L}\d]/u.test(value)) return false;
  const isNumber = /^["']?(?:\d[ -]?){3,}["']?$/.test(value);
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value) && value.length >= 6;
  if (isNumber || isMixed) return true;
  if (!isStated) return IS_PASSWORD.test(name) && /^["']|[a-z][A-Z@#$*!]./.test(value);
  if (IS_PASSWORD.test(name)) return !REMARK.test(value.replace(/!+$/, ""));
  return /key|token|secret/i.test(name) && (value.length >= 16 || /^["']/.test(value));
}

/** Replaces the passwords, codes and keys that a normalised text gives beside their name. */
export function withoutStatedSecrets(text: string): string {
  if (!NAMES_ONE.test(text)) return text;
  return STATED.reduce(withoutValues, text).replace(NAMED_AFTER, (value: string, name: string) =>
    isSecret(name, value, false) ? MARK : value,
  );
}

function withoutValues(text: string, pattern: RegExp): string {
  let [clean, from] = ["", 0];
  for (const { index, groups: { lead = "", name = "", link, value = "" } = {} } of text.matchAll(
    pattern,
  )) {
    const start = index + lead.length;
    const given = value.replace(/[,.;:?)]{1,4}$/, "");
    const isPhrase = link !== undefined && /phrase/i.test(name) && /^[a-z]/i.test(given);
    const phrase = isPhrase && /^[^,.;?]+/.exec(text.slice(start))?.[0];
    const hasOwnWords = phrase && !phrase.split(" ", 3).every((word) => REMARK.test(word));
    // Neither "reset my password to get in" nor "my password is giving me trouble" states one.
    const goesOn = /^ (?!and |please)/.test(
      text.slice(start + given.length, start + given.length + 8),
    );
    const isClause = goesOn && (link === " to " || /(?:ing|ly)$/.test(given));
    const isStated = link !== undefined && !isClause;
    if (start < from || !(hasOwnWords || isSecret(name, given, isStated))) continue;
    clean += text.slice(from, start) + MARK;
    from = start + Math.max(given.length, phrase ? phrase.length : 0);
  }
  return clean + text.slice(from);
}
