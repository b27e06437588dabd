"""Picks the kind of model from its name. Only a name sends anything off this machine, never a key."""

from judge.evidence.lab import Lab
from judge.models.hosted.model import HostedModel
from judge.models.hosted.purse import Purse
from judge.models.interface import Model
from judge.settings import Settings

EMBEDDED_PREFIX = "hf:"


def choose_models(settings: Settings, lab: Lab) -> list[Model]:
    """The hosted ones share one cost limit."""
    purse = None if settings.max_cost is None else Purse(settings.max_cost)
    return [_model(name, settings, lab, purse) for name in settings.models]


def _model(name: str, settings: Settings, lab: Lab, purse: Purse | None) -> Model:
    if name.startswith(EMBEDDED_PREFIX):
        from judge.models.embedded.model import EmbeddedModel

        return EmbeddedModel(name.removeprefix(EMBEDDED_PREFIX), lab.networks, lab.files, settings.home)
    return HostedModel(settings, lab.files, name, purse)
