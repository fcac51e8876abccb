import { expect, test } from "vitest";
import { trainingConfigSchema } from "../recipe/config.ts";
import { checkSurvey } from "./check-survey.ts";

const SURVEY = {
  servable: true,
  cacheable: true,
  contextLength: 500,
  sampleLengths: [[300], [100]],
  replyLengths: [40, 20],
};
const check = (survey: object, config: object = {}) =>
  checkSurvey(
    { ...SURVEY, ...survey },
    trainingConfigSchema.parse({ policy: { model: "m" }, ...config }),
  );

test("one sequence an episode is no waste", () => {
  expect(check({})).toEqual({ meanTokens: 200, longest: 300, warnings: [] });
});

test("a template that splits episodes gets a warning with its price", () => {
  const policy = { model: "m", history: "template" };
  const { warnings } = check({ sampleLengths: [[200, 300, 400, 500]] }, { policy });
  expect(warnings).toEqual([
    expect.stringMatching(/4 sequences, with 2\.8 times.*policy\.history/),
  ]);
});

test("a lesson that the policy would be cut off in gets a warning", () => {
  expect(check({ replyLengths: [2000] }).warnings).toEqual([
    expect.stringMatching(/2000 tokens.*1024/),
  ]);
});

test("a model that could not be served is refused, with the way out", () => {
  expect(() => check({ servable: false, sampleLengths: [] })).toThrow("policy.template to tools");
  expect(() => check({ cacheable: false })).toThrow("server.engine to vllm");
  expect(check({ cacheable: false }, { server: { engine: "vllm" } }).warnings).toEqual([]);
  expect(() => check({ contextLength: 299 })).toThrow("Raise policy.maxLength");
});
