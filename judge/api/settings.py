"""Settings that only the service has."""

from typing import Annotated

from pydantic import Field, field_validator
from pydantic_settings import NoDecode

from judge.settings import FromEnvironment


class ServiceSettings(FromEnvironment):
    worker: bool = True
    """Whether the service works on batches itself."""
    allowed_hosts: Annotated[list[str], NoDecode] = []
    """Comma-separated names, beside loopback's, that the service is reached by."""
    requests_per_second: float = Field(200, gt=0, allow_inf_nan=False)
    """For each key or, without keys, each address. Ten seconds' worth may come at once."""
    waiting_requests: int = Field(64, ge=0)
    """Single requests that may wait for their turn at the model."""
    waiting_items: int = Field(1_000_000, ge=1)
    """Items of all batches that may wait."""

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _split(cls, names: object) -> object:
        return [name.strip().lower() for name in names.split(",") if name.strip()] if isinstance(names, str) else names
