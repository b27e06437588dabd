"""Our quicker ways of running a network give what transformers gives."""

import selectors
import socket

import huggingface_hub
import numpy as np
import pytest
import torch
from judge_tools.networks.dinov2 import Dinov2
from judge_tools.networks.picture_embedder import picture_embedder, standardised
from skimage import data
from transformers import AutoModel, Dinov2Config, Dinov2Model

from judge.evidence.networks import network
from judge.media.pictures import resize


@pytest.mark.parametrize("grid", [(16, 9), (5, 7)])
def test_the_embedder_gives_transformers_tokens(judge, grid):
    networks = judge.lab.networks
    pictures = np.stack([resize(photo, (14 * grid[0], 14 * grid[1])) for photo in (data.coffee(), data.astronaut())])
    with torch.inference_mode():
        model = AutoModel.from_pretrained(networks.folder(picture_embedder))
        theirs = model(pixel_values=standardised(pictures).cpu()).last_hidden_state.numpy()
    classes, patches = networks.load(picture_embedder).tokens(list(pictures), grid, exact=True)
    ours = np.concatenate([classes[:, None], patches.reshape(2, -1, classes.shape[1])], axis=1)
    assert (np.linalg.norm(ours - theirs, axis=2) / np.linalg.norm(theirs, axis=2)).max() < 0.01


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 0.003), (torch.bfloat16, 0.05)])
def test_a_dinov2_of_another_size_at_either_precision(tmp_path, dtype, tolerance):
    torch.manual_seed(0)
    config = Dinov2Config(hidden_size=32, num_hidden_layers=2, num_attention_heads=4, image_size=32, patch_size=8)
    model, pictures = Dinov2Model(config).eval(), torch.randn(3, 3, 24, 40)
    for weight in model.parameters():
        weight.data += 0.05 * torch.randn_like(weight)
    model.save_pretrained(tmp_path)
    with torch.inference_mode():
        ours = Dinov2(tmp_path, config.to_dict(), torch.device("cpu"), dtype)(pictures)
        torch.testing.assert_close(ours, model(pictures).last_hidden_state, rtol=0, atol=tolerance)


def test_a_download_with_an_endless_timeout_is_given_one_that_a_socket_takes(judge, monkeypatch, tmp_path):
    def download(repo, **_):
        with selectors.DefaultSelector() as selector, socket.socket() as ready:
            selector.register(ready, selectors.EVENT_WRITE)
            selector.select(huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT)
        return tmp_path

    (tmp_path / "model.safetensors").touch()
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_ETAG_TIMEOUT", 1_500_000_000)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    assert judge.lab.networks.folder(network("owner/patient")(lambda folder: None)) == tmp_path
