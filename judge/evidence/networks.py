"""Finds networks' weights, in the models folder or on the hub, and loads each once."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge.errors import Unavailable
from judge.hashing import digest
from judge.settings import Settings

TRANSFORMERS_FILES = ("*.json", "*.safetensors", "*.txt", "*.jinja")
_WEIGHT_SUFFIXES = (".safetensors", ".onnx", ".model", ".bin", ".pt", ".pth")
_ASK_AGAIN_SECONDS = 300
_LONGEST_WAIT_SECONDS = 86_400

log = logging.getLogger(__name__)

# transformers switches process-wide state while it loads, so two loads at once corrupt each other.
loading = threading.RLock()
_loaded: dict[tuple[object, Path | None], Any] = {}
_refusals: dict[str, tuple[float, str]] = {}


@dataclass(frozen=True, eq=False)
class Network[T]:
    name: str
    repo: str | None
    """None when the weights come inside a Python package."""
    files: tuple[str, ...]
    loader: Callable[[Path], T] = field(repr=False)
    uses_transformers: bool = True
    """False spares a second of imports."""


def network[T](
    repo: str | None, files: tuple[str, ...] = TRANSFORMERS_FILES, *, uses_transformers: bool = True
) -> Callable[[Callable[[Path], T]], Network[T]]:
    """Declares a loader, which gets the folder of `repo`. What it returns is shared between threads."""

    def declare(loader: Callable[[Path], T]) -> Network[T]:
        declared = Network(loader.__name__, repo, files, loader, uses_transformers)
        object.__setattr__(declared, "__module__", loader.__module__)  # For `code_version`.
        return declared

    return declare


class Networks:
    def __init__(self, settings: Settings) -> None:
        self._models_dir = settings.models_dir or settings.home / "models"
        self._chosen = settings.networks
        self._folders: dict[Network[Any], Path] = {}
        self._fingerprints: dict[Network[Any], str] = {}

    def repo(self, network: Network[Any]) -> str | None:
        return network.repo and self._chosen.get(network.name, network.repo)

    def load[T](self, network: Network[T]) -> T:
        """Raises `Unavailable` if the weights cannot be had."""
        folder = self.folder(network)
        key = (network.loader, folder)
        if key not in _loaded:
            with loading:
                if key not in _loaded:
                    log.info("Loading %s", self.repo(network) or network.name)
                    if network.uses_transformers and (folder / "config.json").exists():
                        quieten_transformers()
                    try:
                        _loaded[key] = network.loader(folder)
                    except (OSError, ValueError) as error:
                        raise Unavailable(f"{self.repo(network) or network.name} cannot be loaded: {error}") from error
        loaded: T = _loaded[key]
        return loaded

    def fingerprint(self, network: Network[Any]) -> str | None:
        """Changes when the weights do; None if they cannot be had."""
        if network not in self._fingerprints:
            try:
                folder = self.folder(network)
            except Unavailable:
                return None
            self._fingerprints[network] = digest(network.repo and [*map(_sample, _weights(folder, network))])[:16]
        return self._fingerprints[network]

    def folder(self, network: Network[Any]) -> Path:
        repo = self.repo(network)
        if repo is None:
            return self._models_dir
        if network not in self._folders:
            at_hand = next((f for f in (Path(repo), self._models_dir / repo) if _weights(f, network)), None)
            self._folders[network] = at_hand or self._from_hub(repo, network)
        return self._folders[network]

    def _from_hub(self, repo: str, network: Network[Any]) -> Path:
        from huggingface_hub import constants, snapshot_download

        # The hub's transport overflows on a timeout that is meant as "for ever".
        constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT_SECONDS)
        wanted: dict[str, Any] = {"allow_patterns": list(network.files), "ignore_patterns": ["onnx/*", "openvino/*"]}
        try:
            if _weights(cached := Path(snapshot_download(repo, local_files_only=True, **wanted)), network):
                return cached
        except OSError, ValueError:
            pass
        asked_at, cause = _refusals.get(repo, (-_ASK_AGAIN_SECONDS, ""))
        if time.monotonic() - asked_at >= _ASK_AGAIN_SECONDS:
            log.info("Downloading %s", repo)
            try:
                if _weights(fetched := Path(snapshot_download(repo, **wanted)), network):
                    return fetched
                cause = "it holds no weights that we can read"
            except Exception as error:  # noqa: BLE001 - the hub's client raises its transport's errors too
                cause = type(error).__name__
            _refusals[repo] = time.monotonic(), cause
        raise Unavailable(
            f"The weights {repo} are not in the models folder, and the hub did not give them ({cause}). "
            f'Fetch them with: hf download {repo} --local-dir "$JUDGE_MODELS_DIR/{repo}"'
        )


def quieten_transformers() -> None:
    """It would draw a progress bar for every load, in the middle of ours."""
    from transformers.utils import logging as transformers_logging

    transformers_logging.set_verbosity_error()
    transformers_logging.set_tqdm_hook(lambda bar, args, options: bar(*args, **options | {"disable": True}))


def _weights(folder: Path, network: Network[Any]) -> list[Path]:
    return sorted({path for name in network.files for path in folder.glob(name) if path.suffix in _WEIGHT_SUFFIXES})


def _sample(path: Path) -> str:
    """Size and a spread of bytes: equal on every machine, without reading gigabytes."""
    size = path.stat().st_size
    with path.open("rb") as file:
        return digest(size, [file.seek(size * part // 16) >= 0 and file.read(1024).hex() for part in range(16)])
