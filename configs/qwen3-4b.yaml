# Qwen3-4B with LoRA on one host of eight GPUs: seven train, and one runs the built-in server.
# Run: never. Its trainer and server have run on one GPU, with random weights of this shape.
curation: { size: 3000 }
tasks:
  domains: [travel, clinic, irrigation, field-service, cold-chain, warehouse, ev-trip]
  train: 2000
  validation: 200
  test: arena
policy:
  model: Qwen/Qwen3-4B
  lora: { rank: 32, alpha: 64 }
  device: cuda
  maxLength: 12288
seedSft: { share: 0.2, epochs: 2, batchSize: 28 }
select: { rollouts: 4 }
sftUpdate: { epochs: 1, batchSize: 28 }
rl: { steps: 60, tasksPerStep: 16, groupSize: 8, validateEvery: 10 }
concurrency: 32
trainer:
  gpus: [0, 1, 2, 3, 4, 5, 6]
  processes: 7
  microBatchTokens: 16384
  gradientCheckpointing: true
server: { gpus: [7], slots: 32 }
