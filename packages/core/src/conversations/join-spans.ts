import type { LoggedCall, LoggedConversation, LoggedMessage, Note, Span } from "./conversation.ts";
import { callsIn, type Step, signatureOf, type Thread, threadsOf } from "./threads.ts";

const said = (messages: LoggedMessage[], who: string) =>
  messages.flatMap(({ role, content }) => (role === who && content ? content : []));
const messagesOf = ({ steps }: Thread) => steps.map(({ message }) => message);
const openingOf = (thread: Thread) => said(messagesOf(thread), "user")[0];
const hasMessages = ({ input, output }: Span) => input.length + output.length > 0;

/** How many of the user's turns had been answered before this span. */
function answeredBefore({ input }: Span): number {
  const isPending = input.findLast(({ role }) => role !== "system")?.role === "user";
  return said(input, "user").length - Number(isPending);
}

/** The spans whose messages count: the models' calls, or without any, the outermost with messages. */
function speakersAmong(spans: Span[], above: (span: Span) => Span[]): Span[] {
  const models = spans.filter((span) => span.isModel && hasMessages(span));
  if (!models.some(({ input }) => input.length > 0)) {
    return spans
      .filter((span) => hasMessages(span) && !above(span).some(hasMessages))
      .map((span) => (said(span.output, "user").length > 0 ? { ...span, input: [] } : span));
  }
  // A framework and a client library may each record one call, one inside the other or side by side.
  const wrappers = new Set(models.flatMap(above));
  const gist = ({ input, output }: Span) =>
    JSON.stringify([said(input, "user"), said(output, "assistant"), callsIn(output)]);
  return models
    .filter((span) => !wrappers.has(span))
    .filter((span, at, all) => {
      const last = all[at - 1];
      const isAlongside = last && span.start < last.end && span.input.length === last.input.length;
      return !isAlongside || gist(span) !== gist(last);
    });
}

/** Gives each tool's span to the call that asked for it, and returns those that no message shows. */
function unclaimed(spans: Span[], calls: LoggedCall[]): Span[] {
  const keys: ((call: LoggedCall) => string | undefined)[] = [
    ({ id }) => id,
    signatureOf,
    ({ name }) => name,
  ];
  const free = new Set(calls);
  const ids = new Set(calls.map(({ id }) => id));
  let left = spans.toReversed();
  for (const keyOf of keys) {
    const byKey = new Map<string | undefined, LoggedCall[]>();
    for (const call of free)
      if (!byKey.get(keyOf(call))?.push(call)) byKey.set(keyOf(call), [call]);
    left = left.filter(({ call: made }) => {
      const key = made && keyOf(made);
      const call = key === undefined ? undefined : byKey.get(key)?.pop();
      // A second span with a known id is a second record of that call.
      if (!made || !call) return !(made?.id && ids.has(made.id));
      free.delete(call);
      call.args ??= made.args;
      call.result ??= made.result;
      if (made.failed) call.failed = true;
      return false;
    });
  }
  return left.toReversed();
}

/**
 * The threads that are a user's conversations. One is that with the most calls. Others with its
 * instructions and tools are further runs of that agent. The rest are routers, judges and helpers.
 */
function conversationsAmong(threads: Thread[], asked: string | undefined): Thread[] {
  const callCount = (thread: Thread) => callsIn(messagesOf(thread)).length;
  const first = asked ?? threads.map(openingOf)[0];
  const isFirst = (thread: Thread) => Number(openingOf(thread) === first);
  const main = threads
    .toSorted((a, b) => callCount(a) - callCount(b) || isFirst(a) - isFirst(b))
    .at(-1);
  if (!main) return [];
  const agentOf = ({ spans: [{ input, tools }] }: Thread) =>
    JSON.stringify([said(input, "system"), tools.map((tool) => tool.function.name)]);
  const [agent, opening] = [agentOf(main), openingOf(main)];
  const isOwnRun = (thread: Thread) => callCount(thread) > 0 || openingOf(thread) !== opening;
  return threads.filter((it) => it === main || (agentOf(it) === agent && isOwnRun(it)));
}

/** The conversations of one trace, with every call that any of its spans shows. */
export function joinSpans(unsorted: Span[], note: Note): LoggedConversation[] {
  const spans = unsorted.toSorted(
    (a, b) => a.start - b.start || a.input.length - b.input.length || a.end - b.end,
  );
  const byId = new Map<string | undefined, Span>(spans.map((span) => [span.id, span]));
  function above(span: Span): Span[] {
    const found = new Set<Span>();
    for (let it = byId.get(span.parent); it && !found.has(it); it = byId.get(it.parent))
      found.add(it);
    return [...found].filter((it) => it !== span);
  }
  const speakers = speakersAmong(spans, above);
  // A client and a server may each record one call.
  const used = spans.filter(
    (span) => span.call && !above(span).some(({ call }) => call?.name === span.call?.name),
  );
  if (speakers.length === 0 && used.every(({ call }) => call?.args === undefined)) {
    note("traces that hold no messages, left out");
    note("calls in those, which hold no arguments", used.length);
    return [];
  }

  const threads = threadsOf(speakers);
  const outer = threads.filter(({ spans: [first] }) => !above(first).some(({ call }) => call));
  const root = spans.find((span) => !span.isModel && said(span.input, "user").length > 0);
  const own = conversationsAmong(
    outer.length > 0 ? outer : threads,
    root && said(root.input, "user")[0],
  );
  const asides = threads.filter((thread) => !own.includes(thread));
  note(
    "model calls beside a conversation, of which only the tool calls are kept",
    asides.flatMap((it) => it.spans).length,
  );
  const calling = (calls: LoggedCall[], at: number): Step[] =>
    calls.length > 0 ? [{ message: { role: "assistant", content: "", calls }, at }] : [];
  const others = [
    ...asides.flatMap(({ steps }) =>
      steps.flatMap(({ message, at }) => calling(message.calls, at)),
    ),
    ...unclaimed(used, callsIn(threads.flatMap(messagesOf))).flatMap(({ call, start }) =>
      calling(call ? [call] : [], start),
    ),
  ];

  const fields = Object.fromEntries(spans.toReversed().flatMap((it) => Object.entries(it.fields)));
  return (own.length > 0 ? own : [undefined]).map((thread, index) => {
    const from = index === 0 ? -Infinity : (thread?.spans[0].start ?? 0);
    const to = own[index + 1]?.spans[0].start ?? Infinity;
    const steps = thread?.steps ?? [];
    const [first] = thread?.spans ?? spans;
    // Whatever the clocks say, calls come after the request and before the last words.
    const last = steps.at(-1)?.message;
    const closing = last?.role === "assistant" && last.calls.length === 0 ? [last] : [];
    const extra = others.filter(({ at }) => at >= from && at < to);
    const timed = [...steps.slice(0, steps.length - closing.length), ...extra].sort(
      (a, b) => Math.max(a.at, first?.start ?? 0) - Math.max(b.at, first?.start ?? 0),
    );
    const opening = thread && openingOf(thread);
    const starts = speakers.filter(({ input }) => said(input, "user")[0] === opening);
    const around = first && own.length > 1 ? [first, ...above(first)].toReversed() : [];
    return {
      messages: [...timed.map(({ message }) => message), ...closing],
      tools: thread?.spans.findLast(({ tools }) => tools.length > 0)?.tools ?? [],
      fields: Object.assign({ ...fields }, ...around.map((span) => span.fields)),
      id: own.length > 1 ? first?.id : first?.trace,
      time: first?.time ?? spans.find(({ time }) => time)?.time,
      session: spans.find(({ session }) => session)?.session,
      earlier: starts[0] ? answeredBefore(starts[0]) : 0,
    };
  });
}
