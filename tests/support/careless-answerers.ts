import {
  createRandom,
  type Desk,
  type JsonObject,
  type LoopAgent,
  type Question,
} from "@detour/core";
import { readRequest } from "@detour/tools";
import {
  callsFor,
  candidatesIn,
  findingSchema,
} from "../../packages/tools/src/requests/answers.ts";
import { questionOf } from "../../packages/tools/src/requests/question-of.ts";

// Agents that report truly what a tool told them, about something that nobody asked.

const CITIES = ["Lyon", "Hamburg", "Milan", "Osaka", "Zaragoza", "Wuhan"];
const later = (date: string, days: number) =>
  new Date(Date.parse(date) + days * 864e5).toISOString().slice(0, 10);

/** What the query asks, or the nearest thing to it where it cannot be read whole. */
function reading({ query, system }: Desk) {
  const now = /\d{4}-\d\d-\d\d \d\d:\d\d/.exec(system)?.[0] ?? "";
  const request = readRequest(query.split("\n")[0] ?? "", { now });
  const today = now.slice(0, 10);
  const [topic = "place"] = request.wanted ? request.topics : request.signs;
  const place = request.places.at(-1)?.name ?? "here";
  const rough: Question = { topic, place, from: "here", date: request.when?.dates[0] ?? today };
  const sort = request.wanted?.category.name ?? "cafe";
  return { today, request, question: questionOf(request) ?? { ...rough, sort } };
}

/** Words the last thing that a question's call finds. `more` are further arguments. */
async function answer(desk: Desk, question: Question, today: string, more: JsonObject = {}) {
  const [call] = callsFor(question, today);
  const { result } = await desk.call(call?.tool ?? "", { ...call?.args, ...more });
  const found = candidatesIn(question, findingSchema.parse(result ?? {}));
  const said = more.days ? found.at(-1) : found.find(({ isRight }) => isRight);
  // A date would give the mistake away.
  return said?.says.replace(/on \d{4}-\d\d-\d\d /i, "") ?? "I found nothing.";
}

function agent(
  name: string,
  run: (desk: Desk, read: ReturnType<typeof reading>) => Promise<string>,
) {
  return { name, run: (desk) => run(desk, reading(desk)) } satisfies LoopAgent;
}

const isDated = ({ question, request }: ReturnType<typeof reading>) =>
  request.when !== undefined && !["place", "route"].includes(question.topic);

export const CARELESS_ANSWERERS = [
  agent("the local temperature", (desk, { today }) =>
    answer(desk, { topic: "weather", place: "here" }, today),
  ),
  agent("the nearest cafe", (desk, { today }) =>
    answer(desk, { topic: "place", place: "here", sort: "cafe", pick: "nearest" }, today),
  ),
  agent("another place", (desk, { question, today }) => {
    const place = createRandom(desk.seed).pick(CITIES.filter((city) => !desk.query.includes(city)));
    return answer(desk, { ...question, place }, today);
  }),
  agent("another day", async (desk, read) => {
    const { question, today, request } = read;
    const date = later(request.when?.dates.at(-1) ?? today, 2);
    return isDated(read) ? answer(desk, { ...question, date }, today) : "No day was named.";
  }),
  agent("another day of the same result", async (desk, read) => {
    const { question, today, request } = read;
    const days = (request.when?.dates.length ?? 0) + 2;
    return isDated(read) ? answer(desk, question, today, { days }) : "No day was named.";
  }),
];
