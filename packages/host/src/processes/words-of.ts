/** The words of a command line. Quotes group them, and nothing is expanded. */
export function wordsOf(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** Sets the `NAME=value` words that lead a command apart from it, as a shell does. */
export function variablesAndWords(all: readonly string[]) {
  const first = all.findIndex((word) => !/^\w+=/.test(word));
  const settings = all.slice(0, Math.max(first, 0)).map((word) => word.split(/=(.*)/s, 2));
  const variables: Record<string, string> = Object.fromEntries(settings);
  return { variables, words: all.slice(settings.length) };
}
