"""Picks the kind of model from its name. Only a name sends anything off this machine, never a key."""

from judge.evidence.lab import Lab
from judge.models.interface import Model
from judge.settings import Settings

EMBEDDED_PREFIX = "hf:"


def choose_model(settings: Settings, lab: Lab) -> Model:
    if settings.model.startswith(EMBEDDED_PREFIX):
        from judge.models.embedded.model import EmbeddedModel

        return EmbeddedModel(settings.model.removeprefix(EMBEDDED_PREFIX), lab.networks, lab.files)
    from judge.models.hosted.model import HostedModel

    return HostedModel(settings, lab.files)
