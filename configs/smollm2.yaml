# A small pretrained model with LoRA, on generated worlds and one core.
# Run: in full. A test costs seconds an episode, so docs/training-results.md makes a larger one apart.
tasks:
  domains: [generated]
  train: 560
  validation: 4
  test: 8
  holdOut: { conflicts: [S1], tasks: 8 }
policy:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  lora: { rank: 16, alpha: 32 }
  template: short
  maxLength: 3072
  maxTokens: 320
seedSft: { share: 0.993, epochs: 1, batchSize: 2, learningRate: 1.2e-3, stepsPerCheckpoint: 20 }
select: { rollouts: 2 }
# Both would take hours more.
sftUpdate: { epochs: 0 }
rl: { steps: 0 }
evaluation: { temperature: 0 }
concurrency: 24
trainer: { microBatchTokens: 2048, threads: 1 }
server: { slots: 24, threads: 1 }
