"""Settings: each is a keyword of `Judge`, a `JUDGE_` environment variable and, for most, a flag."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict, SettingsError

from judge.errors import BadInput, explain
from judge.items.documents import parse_data, read_data
from judge.records.keyframes import Thresholds

DEFAULT_MODEL = "hf:HuggingFaceTB/SmolVLM2-500M-Video-Instruct"


class FromEnvironment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="JUDGE_", env_ignore_empty=True, use_attribute_docstrings=True)

    @classmethod
    def load(cls, **given: Any) -> Self:
        """The environment, overridden by whatever is given and not None."""
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            raise BadInput(f"Bad setting: {explain(error)}") from None
        except SettingsError as error:
            raise BadInput(f"Bad setting: {error}") from None


class Settings(FromEnvironment):
    home: Path = Field(default_factory=lambda: user_data_path("drama-judge"))
    """Folder for the database, stored files and the evidence cache."""
    model: str = DEFAULT_MODEL
    """The judge: any litellm name, or hf:REPO_OR_FOLDER to run here. Several, comma-separated, vote."""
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
    cache_gb: float = Field(20, gt=0)
    """Size of the evidence cache, past which what was used longest ago is dropped."""
    api_keys: Annotated[list[SecretStr], NoDecode] = []
    """Comma-separated keys that the service asks for."""

    model_key: SecretStr | None = None
    """The hosted model's key; by default, the provider's own variable, such as OPENAI_API_KEY."""
    concurrency: int = Field(16, ge=1, le=512)
    """Requests that one hosted model is sent at once, by this process."""
    timeout: float = Field(120, gt=0, le=86_400)
    """Seconds to wait for one reply of a hosted model."""
    attempts: int = Field(7, ge=1)
    """Times that a request is tried before the verdict becomes an error."""
    backoff: float = Field(0.25, ge=0)
    """Seconds before the first retry; each further one waits twice as long."""
    reply_tokens: int = Field(4096, ge=64)
    """The longest reply, reasoning included. It doubles after a reply that was cut off."""
    input_price: float | None = Field(None, ge=0, allow_inf_nan=False)
    """US dollars per million input tokens, in place of litellm's price."""
    output_price: float | None = Field(None, ge=0, allow_inf_nan=False)
    """US dollars per million output tokens."""
    max_cost: float | None = Field(None, ge=0, allow_inf_nan=False)
    """US dollars that one run, or one `Judge`, may spend in all."""
    repeats: int = Field(1, ge=1, le=25)
    """Times that each model judges; the median band stands."""
    native: Annotated[list[Literal["audio", "video"]], NoDecode] = []
    """What is sent as it is, beside the frames, to models that take it."""
    draft_checklist: bool = False
    """Let the hosted model add checks for the item, once per context."""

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

    keyframe_thresholds: Annotated[Thresholds, NoDecode] = Field(default_factory=Thresholds)
    """Those of keyframe matching: a JSON or YAML file, or JSON itself. What it leaves out keeps its default."""
    av_encoders: str | None = None
    """MODULE:NAME of what makes a pair of picture and sound encoders, for the audio-visual scores."""

    @field_validator("keyframe_thresholds", mode="before")
    @classmethod
    def _read_thresholds(cls, given: object) -> object:
        if isinstance(given, str) and given.lstrip().startswith("{"):
            return parse_data(given, "keyframe_thresholds")
        return read_data(Path(given).expanduser()) if isinstance(given, str | Path) else given

    @field_validator("api_keys", "native", mode="before")
    @classmethod
    def _split_keys(cls, keys: object) -> object:
        return [key.strip() for key in keys.split(",") if key.strip()] if isinstance(keys, str) else keys

    @field_validator("home", "models_dir", "rubrics")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().absolute()

    @field_validator("model", mode="before")
    @classmethod
    def _names_a_model(cls, names: object) -> object:
        names = ",".join(names) if isinstance(names, list | tuple) else names
        if isinstance(names, str) and not names.replace(",", "").strip():
            raise ValueError("no model is named")
        return names

    @field_validator("api_base")
    @classmethod
    def _is_an_address(cls, address: str | None) -> str | None:
        if address and not address.strip().lower().startswith(("http://", "https://")):
            raise ValueError("the address must begin with http:// or https://")
        return address and address.strip().rstrip("/")

    @model_validator(mode="after")
    def _has_both_prices(self) -> Settings:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("give both input_price and output_price, or neither")
        return self

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(name.strip() for name in self.model.split(",") if name.strip()))
