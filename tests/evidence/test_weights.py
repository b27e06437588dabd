import pytest
import torch
from safetensors.torch import save_file

from judge.evidence.linear import is_halved
from judge.evidence.weights import pack_linears, read_weights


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


def test_packed_layers_answer_alike_without_reading_their_own_weights(tmp_path):
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(40, 70), torch.nn.ReLU(), torch.nn.Linear(70, 3, bias=False))
    rows = torch.randn(2, 5, 40)
    save_file(model.state_dict(), tmp_path / "model.safetensors")
    with torch.no_grad():
        wanted = model(rows)
        model.load_state_dict(weights := read_weights(tmp_path, torch.float32), assign=True)
        pack_linears(model, weights, tmp_path)
        if is_halved(model[0].weight):
            model[0].weight = model[2].weight = None
        torch.testing.assert_close(model(rows), wanted, rtol=0, atol=1e-3)
