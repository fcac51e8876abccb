export type {
  Agent,
  Desk,
  LoopAgent,
  Observation,
  SampledTokens,
  Turn,
  TurnAgent,
  Usage,
  User,
  View,
} from "./attempt/agent.ts";
export { sampledTokensSchema, turnSchema, usageSchema } from "./attempt/agent.ts";
export {
  asksForCalls,
  callsOf,
  checkEvaluator,
  type End,
  type Ending,
  faultsOf,
  isChange,
  type Made,
  observationOf,
  reaches,
  runCheck,
  uses,
} from "./attempt/ending.ts";
export {
  type CallEvent,
  type CheckResult,
  type Conversation,
  checkResultSchema,
  type Episode,
  type EpisodeEvent,
  episodeSchema,
  type StopReason,
  type Transcript,
  type Waste,
} from "./attempt/episode.ts";
export {
  type AssistantMessage,
  type ChatTool,
  type Message,
  messageSchema,
  type Reply,
  replySchema,
  type ToolCall,
} from "./attempt/messages.ts";
export type { Done, Perform, Plan, Planner, Senses } from "./attempt/planner.ts";
export { profileUser } from "./attempt/profile-user.ts";
export type { ReadCall } from "./attempt/read-reply.ts";
export { readReply } from "./attempt/read-reply.ts";
export {
  askUser,
  chatToolOf,
  MAX_WAIT,
  reportInfeasible,
  reportsOf,
  toolsetOf,
  wait,
} from "./attempt/toolset.ts";
export type { Cache } from "./cache.ts";
export { chunks, groupBy } from "./collections.ts";
export * from "./conversations/index.ts";
export {
  codeOf,
  DetourError,
  explainFileError,
  FatalError,
  InputError,
  messageOf,
} from "./errors.ts";
export { Evaluator, expressionSchema } from "./expression/expression.ts";
export { fillTemplates } from "./expression/fill-templates.ts";
export { ExpressionError, Meter } from "./expression/meter.ts";
export { valuesMet } from "./expression/values-met.ts";
export { bufferAll } from "./files/buffer-all.ts";
export { claimFolder, type Manifest, readManifest } from "./files/claim-folder.ts";
export { formatVersion } from "./files/format-version.ts";
export { isLocked } from "./files/lock-folder.ts";
export { openBytes } from "./files/open-bytes.ts";
export { packagePath } from "./files/package-path.ts";
export { peek } from "./files/peek.ts";
export { collect, parseJson, parseYaml, readJson, readJsonl, readYaml } from "./files/read-data.ts";
export { readLines, readText } from "./files/read-lines.ts";
export { scratchFolder } from "./files/scratch-folder.ts";
export { type Line, splitLines } from "./files/split-lines.ts";
export { textOf } from "./files/text-of.ts";
export {
  appendLine,
  jsonLines,
  writeAtomically,
  writeJson,
  writeJsonl,
  writeOutput,
} from "./files/write-file.ts";
export { inTurns } from "./in-turns.ts";
export {
  canonicalJson,
  isJsonObject,
  type Json,
  type JsonObject,
  jsonObjectSchema,
  jsonSchema,
  parsedOrAsItIs,
  toJson,
} from "./json.ts";
export { describeIssues, parseInput, parseOwn } from "./parse-input.ts";
export { type Progress, type ProgressStep, silentProgress } from "./progress.ts";
export type { Queue } from "./queue.ts";
export type { RateLimiter } from "./rate-limiter.ts";
export { referent } from "./referent.ts";
export { sayList } from "./say-list.ts";
export { keepSecret, keepSecretsIn } from "./secrets/known-secrets.ts";
export { withoutRequestKeys } from "./secrets/without-request-keys.ts";
export {
  commandWithoutSecrets,
  dataWithoutSecrets,
  dataWithSecrets,
  secretHider,
  withoutSecrets,
} from "./secrets/without-secrets.ts";
export { createRandom, deriveSeed, digest, type Random } from "./seeds.ts";
export { sum } from "./sum.ts";
export {
  type BaseTask,
  baseTaskSchema,
  hasChecklist,
  isCertified,
  isTeachable,
} from "./task/base-task.ts";
export {
  type Blueprint,
  parseBlueprint,
  type Scenario,
  type Split,
  scenarioSchema,
} from "./task/blueprint.ts";
export {
  breachOf,
  type Expectation,
  faultSchema,
  functionKey,
  type Opening,
  openingSchema,
  SAW_THE_CHANGE,
  upgradeTask,
} from "./task/case-task.ts";
export type { Asked, Conduct, Fact } from "./task/conduct.ts";
export { conductRules, factsOf } from "./task/conduct.ts";
export { fingerprint, startPrint } from "./task/fingerprint.ts";
export {
  type Booking,
  type Grounding,
  groundingSchema,
} from "./task/grounding.ts";
export { type AnyTask, type QueryTask, queryTaskSchema } from "./task/query-task.ts";
export { type Part, type PartOf, type Request, requestSchema } from "./task/request.ts";
export {
  anyTaskSchema,
  type Case,
  type Certificate,
  type Check,
  type Checklist,
  CONFLICTS,
  type Conflict,
  caseSchema,
  FUTURES,
  type Future,
  LEVELS,
  type Level,
  MAX_PLAN,
  MAX_USER_TURNS,
  type SeedQuery,
  type Setting,
  type Task,
  taskSchema,
  type UserProfile,
  type Variant,
} from "./task/task.ts";
export type { Effect, Trigger } from "./task/trigger.ts";
export { Aliases, isTime, mintedPairs, type Pair, tokensOf } from "./world/aliases.ts";
export { type Clock, createClock, type TaskTime } from "./world/clock.ts";
export {
  type Domain,
  defineDomain,
  domainFor,
  ownVerdicts,
  type Rivals,
  rehearsalOf,
  rehearsing,
  type SearchSpace,
} from "./world/domain.ts";
export type { CallOutcome, Environment, Snapshot, WorldEvent } from "./world/environment.ts";
export type { Cause, ChangeKind, Futures } from "./world/futures.ts";
export { isJoint, keeps, type Limit, limitSchema } from "./world/limits.ts";
export { applyPatches, diffStates, type Patch, valueAt } from "./world/patches.ts";
export {
  type Call,
  callSchema,
  find,
  kindOfCall,
  refuse,
  runChecked,
  type Tool,
  type ToolContext,
  type ToolResult,
  type ToolSpec,
  toolsFor,
  unlessRefused,
} from "./world/tool.ts";
