import { sum } from "../sum.ts";
import {
  callsIn,
  type LoggedCall,
  type LoggedConversation,
  type Note,
  type Span,
  signatureOf,
  wordsOf,
} from "./conversation.ts";
import { type Above, ancestryOf, speakersAmong, toolsAmong, unclaimed } from "./sort-spans.ts";
import { answeredBefore, type Step, type Thread, threadsOf } from "./threads.ts";

const callsOf = (steps: Step[]) => callsIn(steps.map(({ message }) => message));
const requestOf = ({ input }: Span) => wordsOf(input, "user").at(-1);
const calling = (calls: LoggedCall[], span: Span): Step[] =>
  calls.length > 0 ? [{ message: { role: "assistant", content: "", calls }, span }] : [];

/**
 * The threads that are a user's conversations. One is that with the most calls, or else with the
 * trace's own request. Others with its instructions and tools are further runs of that agent. The
 * rest are routers, judges and sub-agents.
 */
function conversationsAmong(all: Thread[], spans: Span[], above: Above): Thread[] {
  const outer = all.filter(
    ({ first }) => first.input.length > 0 && !above(first).some(({ call }) => call),
  );
  const asked = spans.map(requestOf).find(Boolean);
  const threads = (outer.length > 0 ? outer : all).map((thread) => ({
    thread,
    calls: callsOf(thread.steps.filter(({ isPast }) => !isPast)).length,
    request: requestOf(thread.first),
    agent: JSON.stringify([wordsOf(thread.first.input, "system"), thread.first.tools]),
  }));
  const rank = ({ calls, request }: (typeof threads)[number]) =>
    2 * calls + Number(request === asked);
  const main = threads.toSorted((a, b) => rank(a) - rank(b)).at(-1);
  return threads
    .filter(
      (it) =>
        it === main || (it.agent === main?.agent && (it.calls > 0 || it.request !== main.request)),
    )
    .map(({ thread }) => thread);
}

/** Gives each step to the conversation that is nearest in the tree, and of those the last to begin before it. */
function shareOut(steps: Step[], threads: Thread[], above: Above): Map<Thread | undefined, Step[]> {
  const under = new Map<Span, Thread[]>();
  for (const thread of threads)
    for (const span of above(thread.first))
      if (!under.get(span)?.push(thread)) under.set(span, [thread]);
  const shares = new Map<Thread | undefined, Step[]>();
  for (const step of steps) {
    const near =
      above(step.span)
        .map((span) => under.get(span))
        .find(Boolean) ?? threads;
    const thread = near.findLast(({ first }) => first.start <= step.span.start) ?? near[0];
    if (!shares.get(thread)?.push(step)) shares.set(thread, [step]);
  }
  return shares;
}

/** By time. Whatever the clocks say, calls come after the request and before the last words. */
function interleaved(own: Step[], others: Step[]): Step[] {
  const last = own.at(-1);
  const closing =
    last?.message.role === "assistant" && last.message.calls.length === 0 ? [last] : [];
  const timeOf = ({ span }: Step) => Math.max(span.start, own[0]?.span.start ?? 0);
  const steps = [...own.slice(0, own.length - closing.length), ...others];
  return [...steps.sort((a, b) => timeOf(a) - timeOf(b)), ...closing];
}

/** The conversations of one trace, with every call that any of its spans shows. */
export function joinSpans(unsorted: Span[], note: Note): LoggedConversation[] {
  const spans = unsorted.toSorted(
    (a, b) => a.start - b.start || a.input.length - b.input.length || a.end - b.end,
  );
  const above = ancestryOf(spans);
  const [speakers, tools] = [speakersAmong(spans, above), toolsAmong(spans, above)];
  if (speakers.length === 0 && tools.every(({ call }) => call?.args === undefined)) {
    note("traces that hold no messages, left out");
    note("calls in those, which hold no arguments", tools.length);
    return [];
  }

  const threads = threadsOf(speakers);
  const own = new Set(conversationsAmong(threads, spans, above));
  const asides = threads.filter((thread) => !own.has(thread));
  note(
    "model calls beside a conversation, of which only the tool calls are kept",
    sum(asides.map((it) => it.spans.length)),
  );
  const told = new Set([...own].flatMap(({ steps }) => callsOf(steps).map(signatureOf)));
  const besides = asides
    .flatMap(({ steps }) => steps)
    .flatMap(({ message, span, isPast }) =>
      calling(
        message.calls.filter((call) => !isPast || !told.has(signatureOf(call))),
        span,
      ),
    );
  // What was history before the first tool ran was made in another trace.
  const isOfNow = ({ isPast, span }: Step) => !isPast || span.start >= (tools[0]?.start ?? 0);
  const asked = callsOf([...[...own].flatMap(({ steps }) => steps.filter(isOfNow)), ...besides]);
  const unasked = unclaimed(tools, asked).flatMap((span) =>
    calling(span.call ? [span.call] : [], span),
  );
  const shares = shareOut([...besides, ...unasked], [...own], above);

  const fields = Object.fromEntries(spans.toReversed().flatMap((it) => Object.entries(it.fields)));
  const session = spans.find((span) => span.session)?.session;
  return (own.size > 0 ? [...own] : [undefined]).map((thread) => {
    const first = thread?.first ?? spans[0];
    // Where a trace holds several runs, each has the fields of the spans around it.
    const around = first && own.size > 1 ? [first, ...above(first)].toReversed() : undefined;
    return {
      messages: interleaved(thread?.steps ?? [], shares.get(thread) ?? []).map((it) => it.message),
      tools: thread?.spans.findLast((span) => span.tools.length > 0)?.tools ?? [],
      fields: around
        ? Object.fromEntries(around.flatMap((it) => Object.entries(it.fields)))
        : fields,
      id: around ? first?.id : first?.trace,
      time: first?.time ?? spans.find(({ time }) => time)?.time,
      session,
      earlier: thread ? answeredBefore(thread.first) : 0,
    };
  });
}
