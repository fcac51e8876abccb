export { type LoggedMessage, wordsOf } from "./conversation.ts";
export {
  ConversationReader,
  type PlacedConversation,
  wrapperKeyOf,
} from "./conversation-reader.ts";
export { evalSamples, isEvalArchive } from "./eval-archive.ts";
export { type FormatName, formatOf } from "./formats.ts";
export {
  type JsonRecord,
  jsonFormOf,
  jsonRecords,
  LIST_KEYS,
  MAX_RECORD_LENGTH,
} from "./json-records.ts";
export { parseLoosely } from "./loose-json.ts";
export { readConversations, refuseForeign } from "./read-conversations.ts";
export { messagesIn, speakerOf } from "./read-messages.ts";
