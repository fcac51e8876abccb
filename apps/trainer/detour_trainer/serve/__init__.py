"""An OpenAI-compatible server for the policy under training."""
