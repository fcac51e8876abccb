"""`python -m detour_trainer train|host|join|survey|serve|merge|track`."""

import argparse
import gc
import os
import signal
import sys
import traceback
from pathlib import Path

from .events import emit, exit_with_parent, explain
from .hosts import invite, join, take_part, withdraw
from .protocol import Runtime


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="detour_trainer")
    parser.add_argument("--child", action="store_true", help="exit when stdin closes")
    commands = parser.add_subparsers(dest="command", required=True)

    train = commands.add_parser("train", help="run or resume the job in a folder")
    train.add_argument("folder", type=Path)

    host = commands.add_parser("host", help="train as one of several hosts")
    host.add_argument("folder", type=Path)
    host.add_argument("--rank", type=int, default=0, help="0 invites the others, with these flags:")
    host.add_argument("--rendezvous", default="127.0.0.1:29500", help="its address and a free port")
    host.add_argument("--hosts", type=int, default=1)
    host.add_argument("--processes", type=int, default=1, help="on each host")

    joiner = commands.add_parser("join", help="help with every job of a run on another host")
    joiner.add_argument("folder", type=Path, help="of the run, or of one job")
    joiner.add_argument("--rank", type=int, default=1, help="from 1, and another on each host")

    survey = commands.add_parser("survey", help="measure a job's model and some conversations")
    survey.add_argument("folder", type=Path)
    survey.add_argument("conversations", help="a JSONL file in the folder")

    serve = commands.add_parser("serve", help="serve a model on 127.0.0.1")
    serve.add_argument("model")
    serve.add_argument("--name", default="policy")
    serve.add_argument("--port", type=int, default=8000, help="0 takes a free one")
    serve.add_argument("--slots", type=int, default=64, help="sequences in the KV cache")
    serve.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    serve.add_argument("--precision", choices=["auto", "fp32", "bf16"], default="auto")
    serve.add_argument("--max-length", type=int, default=8192)
    serve.add_argument("--threads", type=int)
    serve.add_argument("--thinking", action="store_true")
    serve.add_argument("--template", help="a chat template: tools, short or a Jinja file")
    serve.add_argument("--history", choices=["kept", "template"], default="kept")
    serve.add_argument("--engine", choices=["builtin", "vllm"], default="builtin")
    serve.add_argument("--lora-rank", type=int, help="of the adapters that vLLM will be given")
    serve.add_argument("--vllm-flag", action="append", default=[], help="for `vllm serve`")

    merge = commands.add_parser("merge", help="write a checkpoint as plain weights")
    merge.add_argument("checkpoint")
    merge.add_argument("folder", type=Path)

    track = commands.add_parser("track", help="pass the figures on stdin to experiment trackers")
    track.add_argument("folder", type=Path)
    track.add_argument("names", nargs="+", choices=["tensorboard", "wandb", "mlflow"])
    return parser.parse_args()


def invites(flags: argparse.Namespace) -> bool:
    return bool(flags.command == "host" and flags.rank == 0)


def run(flags: argparse.Namespace) -> None:
    if invites(flags):
        invite(flags.folder, flags.rendezvous, flags.hosts, flags.processes)
    if flags.command == "host":
        take_part(flags.folder, flags.rank, flags.child)
    elif flags.command == "join":
        join(flags.folder, flags.rank)
    elif flags.command == "track":
        from .track import track

        # It ends with its input, once the run has finished its last episodes.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        track(flags.folder, flags.names)
    else:
        run_model(flags)


def run_model(flags: argparse.Namespace) -> None:
    # Imported here, so that a missing library is reported like any other failure. The collector
    # would spend seconds on the objects that these imports make, and free none of them.
    gc.disable()
    from transformers.utils import logging

    from .models import merge
    from .serve.server import open_server
    from .serve.vllm_engine import VllmOptions
    from .train.job import run_job
    from .train.survey import survey

    gc.freeze()
    gc.enable()
    logging.disable_progress_bar()
    if flags.command == "train":
        run_job(flags.folder)
    elif flags.command == "survey":
        survey(flags.folder, flags.conversations)
    elif flags.command == "merge":
        merge(flags.checkpoint, flags.folder)
    else:
        runtime: Runtime = {
            "device": flags.device,
            "precision": flags.precision,
            "maxLength": flags.max_length,
            "thinking": flags.thinking,
            "history": flags.history,
        }
        if flags.template:
            runtime["template"] = flags.template
        if flags.threads:
            runtime["threads"] = flags.threads
        vllm = VllmOptions(flags.lora_rank, flags.vllm_flag) if flags.engine == "vllm" else None
        engine, url = open_server(flags.model, flags.name, runtime, flags.slots, flags.port, vllm)
        emit("listening", baseUrl=url)
        engine.run()


def main() -> int:
    flags = parse()
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

    def tidy() -> None:
        if invites(flags):
            withdraw(flags.folder)

    if flags.child:
        exit_with_parent(tidy)
        # Ctrl-C reaches the whole process group, and the parent has episodes to finish first.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        run(flags)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        emit("error", message=explain(error))
        if flags.child or os.environ.get("DETOUR_DEBUG"):
            traceback.print_exc()
        return 1
    finally:
        tidy()
    return 0


if __name__ == "__main__":
    sys.exit(main())
