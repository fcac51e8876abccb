export type { ApiName } from "./apis/apis.ts";
export { Overheard, readRawReply } from "./apis/overheard.ts";
export { type AiSdkSettings, aiSdkModel, isLanguageModel } from "./chat/ai-sdk-model.ts";
export { type ChatModel, createChatModel } from "./chat/chat-model.ts";
export type { ChatRequest, Model } from "./chat/model.ts";
export { type ModelSettings, modelSettingsSchema, withTemperature } from "./chat/model-settings.ts";
export {
  isModel,
  lacksPrices,
  type ModelSource,
  modelIdentity,
  nameOfModel,
  type OpenModel,
  openModel,
  readModel,
  sendableModel,
  serverOf,
} from "./chat/model-source.ts";
export { probe } from "./chat/probe.ts";
export { tidyMessage, wireMessageSchema } from "./chat/read-completion.ts";
export { readTurn } from "./chat/read-turn.ts";
export { hasCallMarkup } from "./chat/text-protocol.ts";
export { asItCame, setThoughtsApart, splitThoughts } from "./chat/thoughts.ts";
export { billOf } from "./cost/bill.ts";
export { type Charge, type Meter, meteredTurn } from "./cost/meter.ts";
export { priced, roughTokens } from "./cost/prices.ts";
export { createEmbeddingModel } from "./embeddings/embedding-model.ts";
export type { Role } from "./endpoint/advisor.ts";
export type { LanguageModel } from "./endpoint/ai-sdk-transport.ts";
export { Endpoint } from "./endpoint/endpoint.ts";
export { type EndpointSettings, endpointSettingsSchema } from "./endpoint/endpoint-settings.ts";
export { openHttpClient, proxiedFetch } from "./endpoint/proxied-fetch.ts";
export { isFiltered } from "./endpoint/request-failure.ts";
export { isHome, keyVariableOf, LOOPBACK, type Server, vendorOf } from "./hosts/credentials.ts";
