# A small pretrained model with LoRA, on a CPU. It takes hours on two cores: try --smoke first.
# Run: with --smoke on a CPU, as far as the SFT update and its validation. Never in full.
curation: { size: 200 }
tasks: { train: 120, validation: 20, test: 50 }
policy:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  lora: { rank: 16, alpha: 32 }
  maxLength: 2048
  maxTokens: 64
seedSft: { share: 0.25, epochs: 2, batchSize: 2, learningRate: 1.0e-3, stepsPerCheckpoint: 10 }
select: { rollouts: 2 }
sftUpdate: { epochs: 1, batchSize: 2, learningRate: 5.0e-4, stepsPerCheckpoint: 10 }
rl: { steps: 4, tasksPerStep: 4, validateEvery: 4, staleness: 0 }
maxTurns: 16
concurrency: 8
trainer: { microBatchTokens: 2048 }
