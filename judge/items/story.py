"""Scripts and storyboards, as understood, whatever form they came in."""

from typing import Literal

from pydantic import BaseModel

from judge.items.item import Line


class Passage(BaseModel):
    """A beat or a spoken line, in its place in the script."""

    kind: Literal["beat", "line"]
    text: str
    speaker: str | None = None
    manner: str | None = None
    """The direction in brackets that goes with a line."""
    scene: str | None = None
    episode: str | None = None


class Script(BaseModel):
    text: str
    """The chosen episode as plain text, for a model to read."""
    beats: list[str] = []
    """What happens, in order, without the dialogue."""
    lines: list[Line] = []
    characters: list[str] = []
    scenes: list[str] = []
    passages: list[Passage] = []
    """The beats and lines together, in order."""
    names: dict[str, str] = {}
    """The names behind ids such as C01, where the file gives them."""

    @property
    def episodes(self) -> list[str]:
        return list(dict.fromkeys(passage.episode for passage in self.passages if passage.episode))


class Row(BaseModel):
    shot: str
    """The shot's number as the storyboard writes it."""
    episode: str | None = None
    clip: str | None = None
    """The generated clip that holds this shot, where cuts are nested in clips."""
    prompt: str = ""
    """What the video generator is told; without such a field, the description."""
    description: str = ""
    """What is seen, where the storyboard says so apart from the prompt."""
    still: str = ""
    """What the keyframe shows, where the storyboard says so apart from the prompt."""
    dialogue: list[Line] = []
    on_screen_text: list[str] = []
    characters: list[str] = []
    scene: str | None = None
    props: list[str] = []
    camera: str | None = None
    framing: str | None = None
    angle: str | None = None
    lighting: str | None = None
    duration: float | None = None
    audio: list[str] = []
    transition: str | None = None


class Storyboard(BaseModel):
    rows: list[Row]
    ignored: list[str] = []
    """Columns that were not understood."""
    columns: dict[str, str] = {}
    """Each column that was, and the field that it fills."""
    notes: list[str] = []
    """Choices that the reader made, which a user may want to overrule."""
    style: Literal["live_action", "animation"] | None = None

    @property
    def episodes(self) -> list[str]:
        return list(dict.fromkeys(row.episode for row in self.rows if row.episode))
