import { groupBy } from "../collections.ts";
import { callsIn, type LoggedCall, type Span, signatureOf, wordsOf } from "./conversation.ts";
import { MAX_RECORD_DEPTH } from "./loose-json.ts";

/** A span's parent, its parent's, and so on. */
export type Above = (span: Span) => Span[];

export function ancestryOf(spans: Span[]): Above {
  const byId = new Map<string | undefined, Span>(spans.map((span) => [span.id, span]));
  return (span) => {
    const found: Span[] = [];
    let parent = byId.get(span.parent);
    while (parent && parent !== span && found.push(parent) < MAX_RECORD_DEPTH)
      parent = byId.get(parent.parent);
    return found;
  };
}

const hasMessages = ({ input, output }: Span) =>
  output.length > 0 || input.some(({ role }) => role !== "system");

/** A graph's reply may be its whole state, with the request and all before it. */
function withReplyOnly(span: Span): Span {
  const turns = span.output.filter(({ role }) => role === "user");
  const asked = wordsOf(span.input, "user").at(-1);
  const request = turns.findLast(({ content }) => content === asked) ?? turns.at(-1);
  if (!request) return span;
  const end = span.output.lastIndexOf(request) + 1;
  return { ...span, input: span.output.slice(0, end), output: span.output.slice(end) };
}

/** The spans whose messages count: the models' calls, or without any, the outermost with messages. */
export function speakersAmong(spans: Span[], above: Above): Span[] {
  const models = spans.filter((span) => span.isModel && hasMessages(span));
  if (!models.some(({ input }) => input.length > 0)) {
    const outermost = spans.filter((span) => hasMessages(span) && !above(span).some(hasMessages));
    // A model's span with only its reply still shows calls that the outer one may not.
    const told = new Set(outermost.flatMap(({ output }) => callsIn(output).map(signatureOf)));
    const isNews = ({ output }: Span) =>
      callsIn(output).some((call) => !told.has(signatureOf(call)));
    return [...outermost.map(withReplyOnly), ...models.filter(isNews)];
  }
  // A framework and a client library may each record one call, one inside the other or side by side.
  const wrappers = new Set(models.flatMap(above));
  const gist = ({ input, output }: Span) =>
    JSON.stringify([wordsOf(input, "user"), wordsOf(output, "assistant"), callsIn(output)]);
  return models
    .filter((span) => !wrappers.has(span))
    .filter((span, at, all) => {
      const last = all[at - 1];
      const isAlongside = last && span.start < last.end && span.input.length === last.input.length;
      return !isAlongside || gist(span) !== gist(last);
    });
}

/** The spans of tools. A client and a server may each record one call, one inside the other. */
export const toolsAmong = (spans: Span[], above: Above): Span[] =>
  spans.filter(
    (span) => span.call && !above(span).some(({ call }) => call?.name === span.call?.name),
  );

const identityOf = ({ id, name }: LoggedCall) => id && `${name} ${id}`;
/** The ways to tell that two records are of one call, surest first. */
const MATCHES = [identityOf, signatureOf, (it: LoggedCall) => it.id, (it: LoggedCall) => it.name];

/** Gives each tool's span to the call that asked for it, and returns those that no message shows. */
export function unclaimed(tools: Span[], calls: LoggedCall[]): Span[] {
  const free = new Set(calls);
  const known = new Set(calls.map(identityOf));
  let left = tools.toReversed();
  for (const keyOf of MATCHES) {
    const byKey = groupBy(free, keyOf);
    byKey.delete(undefined);
    left = left.filter(({ call: made }) => {
      const call = made && byKey.get(keyOf(made))?.pop();
      // A second span with a known id is a second record of that call.
      if (!made || !call) return !(made?.id && known.has(identityOf(made)));
      free.delete(call);
      call.args ??= made.args;
      call.result ??= made.result;
      if (made.failed) call.failed = true;
      return false;
    });
  }
  return left.toReversed();
}
