// Test files share a worker, so each starts by clearing what an earlier one left in it.
import { vi } from "vitest";
import { forgetSecrets } from "../../packages/core/src/secrets/known-secrets.ts";

forgetSecrets();
vi.useRealTimers();
