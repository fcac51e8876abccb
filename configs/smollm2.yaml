# A small pretrained model with LoRA, on a CPU. docs/training-results.md has a whole run.
# Run: in full, on one core.
curation: { size: 200 }
tasks:
  domains: [travel-micro-2]
  train: 256
  validation: 8
  test: 60
  holdOut: { conflicts: [S1], wording: true, tasks: 20 }
policy:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  lora: { rank: 16, alpha: 32 }
  template: short
  maxLength: 1536
  maxTokens: 64
seedSft: { share: 0.94, epochs: 1, batchSize: 2, learningRate: 1.2e-3, stepsPerCheckpoint: 20 }
select: { rollouts: 2 }
sftUpdate: { epochs: 1, maxSteps: 20, batchSize: 2, learningRate: 3.0e-4 }
# RL would take the run past two hours.
rl: { steps: 0 }
maxTurns: 14
concurrency: 24
trainer: { microBatchTokens: 2048, threads: 1 }
server: { slots: 24, threads: 1 }
