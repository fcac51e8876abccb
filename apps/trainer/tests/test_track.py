import json
import subprocess
import sys
from pathlib import Path

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

POINTS = [
    {"step": 1, "figures": {"rl/meanReward": 0.25, "rl/tiedGroups": 3}},
    {"step": 2, "figures": {"rl/meanReward": 0.5}},
    {"step": 2, "figures": {"validation/biting": 0.75}},
]


def track(folder: Path, name: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "detour_trainer", "track", str(folder), name]
    lines = "".join(f"{json.dumps(point)}\n" for point in POINTS)
    root = Path(__file__).parents[1]
    return subprocess.run(command, input=lines, text=True, capture_output=True, cwd=root)


def test_figures_reach_tensorboard_at_their_steps(tmp_path: Path) -> None:
    assert track(tmp_path, "tensorboard").returncode == 0
    board = EventAccumulator(str(tmp_path / "tensorboard/detour")).Reload()
    found = [[(it.step, it.value) for it in board.Scalars(tag)] for tag in board.Tags()["scalars"]]
    assert found == [[(1, 0.25), (2, 0.5)], [(1, 3)], [(2, 0.75)]]


def test_a_tracker_that_is_not_installed_is_named(tmp_path: Path) -> None:
    ended = track(tmp_path, "mlflow")
    assert ended.returncode == 1
    assert "pip install mlflow" in ended.stdout
