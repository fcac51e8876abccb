# A small pretrained model with LoRA, on generated worlds and a CPU.
# Run: up to its test, on a CPU. docs/training-results.md has the figures, from a larger test.
tasks:
  domains: [generated]
  # More than it has time for, so that few lessons share a world.
  train: 4000
  validation: 4
  test: 8
  holdOut: { conflicts: [S1], tasks: 8 }
policy:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  lora: { rank: 16, alpha: 32 }
  compareDrill: 24
  template: short
  maxLength: 3072
  maxTokens: 320
seedSft:
  share: 0.999
  epochs: 1
  maxSteps: 460
  batchSize: 2
  learningRate: 7.0e-4
  warmup: 0.02
  stepsPerCheckpoint: 20
select: { rollouts: 2 }
# Both would take hours more.
sftUpdate: { epochs: 0 }
rl: { steps: 0 }
evaluation: { temperature: 0 }
concurrency: 24
trainer: { microBatchTokens: 3072 }
server: { slots: 24 }
