import torch

from judge.evidence.hardware import torch_device


def test_an_accelerator_that_cannot_compute_is_passed_over(monkeypatch, caplog):
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda check_available: torch.device("meta"))
    assert torch_device.__wrapped__().type == "cpu"
    assert "meta cannot be used" in caplog.text
