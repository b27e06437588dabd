"""How a page reaches media: by address when it is served, or inside itself when it is one file."""

from base64 import b64encode
from contextlib import suppress
from pathlib import Path

from judge.errors import BadInput
from judge.web.copies import FULL, THUMBNAIL, Copies


class Links:
    is_served = True

    def video(self, sha256: str) -> str:
        return f"/media/{sha256}/video"

    def still(self, sha256: str, second: float | None = None, edge: int = THUMBNAIL) -> str:
        return f"/media/{sha256}/still?edge={edge}" + (f"&at={second:.3f}" if second else "")

    def picture(self, sha256: str) -> str:
        """One that a tool made, exactly as it is stored."""
        return f"/v1/files/{sha256}"


class Embedded(Links):
    is_served = False

    def __init__(self, copies: Copies, is_small: bool) -> None:
        self._copies, self._is_small, self._given = copies, is_small, set[str]()

    def video(self, sha256: str) -> str:
        return _data(self._copies.video(sha256, self._is_small), "video/mp4")

    def still(self, sha256: str, second: float | None = None, edge: int = THUMBNAIL) -> str:
        return _data(self._copies.still(sha256, second or 0, edge // 4 if self._is_small and edge == FULL else edge))

    def picture(self, sha256: str) -> str:
        """Empty the second time: the page's script copies it from the first."""
        if sha256 not in self._given:
            self._given.add(sha256)
            with suppress(BadInput):  # The trace is still worth sending without it.
                return _data(self._copies.files.path(sha256))
        return ""


def _data(path: Path, kind: str = "image/jpeg") -> str:
    return f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
