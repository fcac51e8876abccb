# The tiny policy on generated worlds, tested in worlds and on a conflict that it never met.
# Run: in full, on a CPU. docs/training-results.md has the figures.
tasks:
  domains: [generated]
  train: 24000
  validation: 40
  test: 400
  holdOut: { conflicts: [S1], tasks: 400 }
policy: { layers: 4, width: 96, heads: 3 }
seedSft:
  share: 0.998
  epochs: 2
  batchSize: 6
  learningRate: 4.0e-3
  warmup: 0.01
  stepsPerCheckpoint: 400
# New lessons help more than a third pass over the same ones, and RL does not fit in the hour.
sftUpdate: { epochs: 0 }
rl: { steps: 0 }
select: { rollouts: 2 }
evaluation: { temperature: 0 }
trainer: { threads: 1 }
server: { threads: 1 }
