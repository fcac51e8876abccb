# Qwen3-4B with LoRA on one host of eight GPUs: four train, and four each run a copy in vLLM.
# Run: only --dry-run, on this model's shape and template with another tokenizer. The trainer has
# run on one GPU with random weights of this shape, and vLLM only on a CPU.
curation: { size: 3000 }
tasks:
  domains: [travel, clinic, irrigation, field-service, cold-chain, warehouse, ev-trip]
  train: 2000
  validation: 200
  test: arena-3
policy:
  model: Qwen/Qwen3-4B
  lora: { rank: 32, alpha: 64 }
  device: cuda
  maxLength: 32768
seedSft: { share: 0.2, epochs: 2, batchSize: 32 }
select: { rollouts: 4 }
sftUpdate: { epochs: 1, batchSize: 32 }
rl: { steps: 60, tasksPerStep: 16, groupSize: 8, validateEvery: 10 }
concurrency: 256
trainer:
  gpus: [0, 1, 2, 3]
  processes: 4
  microBatchTokens: 16384
  gradientCheckpointing: true
server: { engine: vllm, gpus: [4, 5, 6, 7], slots: 64 }
