# The tiny policy on the ten tools: a pool's requests and generated ones, with no model as teacher or judge.
# Run: in full, on a CPU, with --queries. docs/training-results.md has the figures.
rounds: 2
curation: { size: 6000 }
tasks:
  { sources: { atlas: 1 }, queryShare: 0.97, train: 2700, later: 300, validation: 100, test: 300 }
policy: { layers: 3, width: 96, heads: 3, maxLength: 16384, maxTokens: 320 }
seedSft: { share: 0.85, epochs: 5, batchSize: 3, learningRate: 4.0e-3, stepsPerCheckpoint: 300 }
select: { rollouts: 2, certainty: 0 }
sftUpdate: { epochs: 1, maxSteps: 400, batchSize: 6, learningRate: 6.0e-4, stepsPerCheckpoint: 300 }
rl: { steps: 0 }
evaluation: { temperature: 0 }
maxTurns: 12
concurrency: 48
server: { slots: 64 }
