# After STT-Arena's recipe (arXiv 2605.18548): SFT on refined episodes, then REINFORCE++.
# The sizes, rates and limits are the paper's. The tasks, the teacher and the refiner are ours,
# and RL takes only the tasks that the SFT policy sometimes passes.
# It is sized for four H200s.
# Run: only --dry-run, on this model's shape and template with another tokenizer.
curation: { size: 8000 }
tasks:
  domains: [travel, clinic, irrigation, field-service, cold-chain, warehouse, ev-trip]
  train: 8119
  validation: 200
  test: arena-3
policy: { model: Qwen/Qwen3-4B-Base, device: cuda, maxLength: 32768, maxTokens: 4096 }
# 2,212 of the 8,119 tasks.
seedSft: { share: 0.2724, epochs: 2, batchSize: 128, learningRate: 1.0e-5, warmup: 0.03 }
select: { rollouts: 4, certainty: 1, noise: drop }
sftUpdate: { epochs: 0 }
rl:
  algorithm: reinforce++
  steps: 100
  tasksPerStep: 32
  groupSize: 4
  learningRate: 1.0e-6
  kl: 0.1
  validateEvery: 20
evaluation: { runs: 3, temperature: 0.7 }
concurrency: 128
trainer:
  gpus: [0, 1, 2]
  processes: 3
  parallel: fsdp
  microBatchTokens: 16384
  gradientCheckpointing: true
server: { engine: vllm, gpus: [3], slots: 128 }
