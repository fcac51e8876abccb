export { type ChatModel, type ChatRequest, createChatModel } from "./chat/chat-model.ts";
export { type ModelSettings, modelSettingsSchema } from "./chat/model-settings.ts";
export { probe } from "./chat/probe.ts";
export { readTurn } from "./chat/read-turn.ts";
export { hasCallMarkup } from "./chat/text-protocol.ts";
export { createEmbeddingModel, type EmbeddingModel } from "./embeddings/embedding-model.ts";
export { Endpoint } from "./endpoint/endpoint.ts";
export { type EndpointSettings, endpointSettingsSchema } from "./endpoint/endpoint-settings.ts";
