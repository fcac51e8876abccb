# Every stage at a very small size, to check an install. The policy learns next to nothing.
# Run: on a CPU, by the tests.
curation: { size: 40 }
tasks: { train: 24, validation: 4, test: 8 }
policy: { layers: 2, width: 32, heads: 2 }
seedSft: { share: 0.5, epochs: 20, stepsPerCheckpoint: 5 }
select: { rollouts: 2 }
sftUpdate: { epochs: 5, stepsPerCheckpoint: 5 }
rl: { steps: 3, tasksPerStep: 4, validateEvery: 2 }
