"""
FSDP: each of Accelerate's processes holds a slice of the weights, gradients and optimiser state.

It calls PyTorch's `fully_shard` itself. Accelerate's plugin does the same on GPUs, but is off on
a CPU, where it could not be tested.
"""

from typing import Any

import torch
from accelerate import Accelerator
from torch import Tensor
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import MixedPrecisionPolicy, fully_shard
from torch.distributed.tensor import DTensor, distribute_tensor

from ..events import TrainerError


def shard(model: Any, accelerator: Accelerator) -> Any:
    """Shards a model in place, so that one block at a time is whole on a device."""
    names = model._no_split_modules or ()
    blocks = [module for module in model.modules() if type(module).__name__ in names]
    if not blocks:
        raise TrainerError("this model names no blocks to shard. Set trainer.parallel to ddp.")
    mesh = init_device_mesh(accelerator.device.type, (accelerator.num_processes,))
    half = torch.bfloat16 if accelerator.mixed_precision == "bf16" else None
    policy = MixedPrecisionPolicy(half, reduce_dtype=torch.float32, cast_forward_inputs=False)
    for module in [*reversed(blocks), model]:
        fully_shard(module, mesh=mesh, mp_policy=policy)
    return model


def whole(tensor: Tensor) -> Tensor:
    """Every process must call this for the same tensors, in the same order."""
    return tensor.full_tensor() if isinstance(tensor, DTensor) else tensor


def gathered(tensors: dict[str, Tensor], accelerator: Accelerator) -> dict[str, Tensor]:
    """Whole tensors in the first process's main memory. The others keep none."""
    wholes = ((name, whole(tensor)) for name, tensor in tensors.items())
    return {name: tensor.cpu() for name, tensor in wholes if accelerator.is_main_process}


def sliced_like(parameter: Tensor, tensor: Tensor) -> Tensor:
    """This process's slice of a whole tensor that belongs to a parameter."""
    if not isinstance(parameter, DTensor) or tensor.shape != parameter.shape:
        return tensor
    mesh, placements = parameter.device_mesh, parameter.placements
    return distribute_tensor(tensor, mesh, placements, src_data_rank=None)
