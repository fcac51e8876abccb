# Every stage at a very small size, to check an install. The policy learns only part of the job.
# Run: on a CPU, by the tests.
curation: { size: 60 }
tasks: { domains: [travel-micro-2], train: 200, validation: 4, test: 8 }
policy: { copyDrill: 0, maxTokens: 48 }
seedSft: { share: 0.8, epochs: 10, stepsPerCheckpoint: 70 }
select: { rollouts: 2, certainty: 0.6 }
sftUpdate: { epochs: 2, stepsPerCheckpoint: 16 }
rl: { steps: 4, tasksPerStep: 6, validateEvery: 2 }
trainer: { threads: 1 }
