"""Settings: each is a keyword of `Judge`, a `JUDGE_` environment variable and, for most, a flag."""

from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict, SettingsError

from judge.errors import BadInput, explain

DEFAULT_MODEL = "hf:HuggingFaceTB/SmolVLM2-500M-Video-Instruct"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="JUDGE_", env_ignore_empty=True, use_attribute_docstrings=True)

    home: Path = Field(default_factory=lambda: user_data_path("drama-judge"))
    """Folder for the database, stored files and the evidence cache."""
    model: str = DEFAULT_MODEL
    """The judge: any litellm name, or hf:REPO_OR_FOLDER to run here."""
    api_base: str | None = None
    """Address of the hosted model's server."""
    models_dir: Path | None = None
    """Folder that holds weights as OWNER/NAME; others come from the hub."""
    networks: dict[str, str] = {}
    """Other weights for the tools' networks, by the name that `judge doctor` shows."""
    rubrics: Path | None = None
    """Folder of rubric files that add or override dimensions."""
    database_url: str | None = None
    """SQLAlchemy URL; by default, SQLite in the home folder."""
    files_url: str | None = None
    """Where files are stored, such as s3://bucket/prefix; by default, the home folder."""
    api_keys: Annotated[list[SecretStr], NoDecode] = []
    """Comma-separated keys that the service asks for."""

    max_rounds: int = Field(4, ge=1)
    """Rounds in which the model may call tools."""
    max_tool_calls: int = Field(12, ge=1)
    """Tool calls that the model may make for one verdict."""
    max_pictures: int = Field(40, ge=2)
    """Pictures that the model may be sent for one verdict."""
    max_tokens: int = Field(300_000, ge=1)
    """Tokens after which the model must decide."""
    max_seconds: float = Field(900, gt=0)
    """Seconds of looking after which the model must decide."""

    @field_validator("api_keys", mode="before")
    @classmethod
    def _split_keys(cls, keys: object) -> object:
        return [key.strip() for key in keys.split(",") if key.strip()] if isinstance(keys, str) else keys

    @field_validator("home", "models_dir", "rubrics")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().absolute()

    @classmethod
    def load(cls, **given: Any) -> "Settings":
        """The environment, overridden by whatever is given and not None."""
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            raise BadInput(f"Bad setting: {explain(error)}") from None
        except SettingsError as error:
            raise BadInput(f"Bad setting: {error}") from None
