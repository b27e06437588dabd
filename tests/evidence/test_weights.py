import pytest
import torch
from safetensors.torch import save_file

from judge.evidence.weights import read_weights


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float32])
def test_every_shard_is_read_and_only_fp32_is_converted(tmp_path, dtype):
    torch.manual_seed(0)
    shards = [
        {"odd": torch.randn(7, 5), "scalar": torch.tensor(2.5), "empty": torch.zeros(0, 3), "next": torch.randn(64)},
        {"steps": torch.arange(1000, 1005), "half": torch.randn(3).half()},
    ]
    for number, shard in enumerate(shards, 1):
        save_file(shard, tmp_path / f"model-0000{number}-of-00002.safetensors")
    wanted = {name: t.to(dtype) if t.dtype == torch.float32 else t for shard in shards for name, t in shard.items()}
    torch.testing.assert_close(read_weights(tmp_path, dtype), wanted, rtol=0, atol=0)
