// What `detour/models` gives to users.
export {
  type AiSdkSettings,
  aiSdkModel,
  type ChatModel,
  type ChatRequest,
  createChatModel,
  type Model,
  type ModelSettings,
} from "@detour/models";
