/** The reverse of `pack`. */
export async function unpack<Value>(data: string): Promise<Value> {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [table = "", body = ""] = (await new Response(stream).text()).split("\n");
  const texts: string[] = JSON.parse(table);
  return JSON.parse(body, (_, part) => (typeof part?.$ === "number" ? texts[part.$] : part));
}
