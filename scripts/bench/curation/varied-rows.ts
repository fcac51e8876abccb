import { createRandom } from "@detour/core";
import { realRows } from "./real-rows.ts";

/**
 * Lines of JSONL from real rows: a tenth from one template, half as they were written, a
 * tenth with a word of thanks, and three tenths with a name and a number added.
 */
export async function variedRows(count: number): Promise<Iterable<string>> {
  const random = createRandom("scale");
  const texts = (await realRows()).map(({ text }) => text);
  const names = [...new Set(texts.flatMap((text) => text.match(/\b[A-Z][a-z]{3,}/g) ?? []))];
  const below = (limit: number) => Math.floor(random.float() * limit);
  const name = () => names[below(names.length)];
  function varied(): string | undefined {
    const [kind, text] = [below(10), texts[below(texts.length)]];
    if (kind === 0)
      return `Please find me the cheapest direct flight from ${name()} to ${name()} next week`;
    if (kind <= 5) return text;
    return kind === 6 ? `${text} thanks` : `${text} ${name()} ${1 + below(999)}`;
  }
  function* lines() {
    for (let start = 0; start < count; start += 1000) {
      const ids = Array.from({ length: Math.min(1000, count - start) }, (_, at) => start + at);
      yield ids.map((id) => `{"id":${id},"text":${JSON.stringify(varied())}}\n`).join("");
    }
  }
  return lines();
}
