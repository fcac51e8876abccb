# The tiny policy on generated worlds, tested in worlds and on a conflict that it never met.
# Run: in full, on a CPU. docs/training-results.md has the figures.
tasks:
  domains: [generated]
  train: 12000
  validation: 160
  test: 480
  holdOut: { conflicts: [S1], tasks: 400 }
policy: { layers: 4, width: 96, heads: 3 }
seedSft:
  {
    share: 0.94,
    epochs: 2,
    batchSize: 6,
    learningRate: 4.0e-3,
    warmup: 0.01,
    stepsPerCheckpoint: 400,
  }
select: { rollouts: 2 }
sftUpdate: { epochs: 1, batchSize: 8, learningRate: 6.0e-4, stepsPerCheckpoint: 400 }
rl: { steps: 12, learningRate: 1.0e-4 }
evaluation: { temperature: 0 }
