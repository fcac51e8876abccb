# The config of detour run. Every key is optional. As it stands, it trains a tiny policy on a CPU.
# Check a change with --dry-run, and take it through every stage once with --smoke.
seed: 1

# queries: [logs/queries.csv]  # your own, in place of the sample
tasks:
  domains: [travel-micro-2]
  train: 1200
  validation: 120
  test: 400

teacher: auto
# teacher: { model: NAME, baseUrl: "http://localhost:8000/v1" }

policy:
  model: tiny
  heads: 2
  # model: HuggingFaceTB/SmolLM2-135M-Instruct
  # lora: { rank: 16, alpha: 32 }
# The sizes of the default run. They suit the tiny policy: remove them for a pretrained one.
seedSft: { share: 0.8, epochs: 4 }
select: { rollouts: 2, certainty: 0.6 }
sftUpdate: { epochs: 1, learningRate: 1.0e-3 }
rl: { steps: 6, tasksPerStep: 12, learningRate: 2.0e-4 }
maxTurns: 20
