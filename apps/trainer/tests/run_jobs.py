"""Runs several jobs in one launch, since starting the processes costs more than the training."""

import sys
from pathlib import Path
from unittest.mock import patch

from accelerate import Accelerator

from detour_trainer.train.job import run_job

*earlier, last = map(Path, sys.argv[1:])
with patch.object(Accelerator, "end_training"):
    for folder in earlier:
        run_job(folder)
run_job(last)
