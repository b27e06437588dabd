"""Scripts and storyboards, as understood, whatever form they came in."""

from pydantic import BaseModel

from judge.items.item import Line


class Script(BaseModel):
    text: str
    """The chosen episode as plain text, for a model to read."""
    beats: list[str] = []
    """What happens, in order, without the dialogue."""
    lines: list[Line] = []
    characters: list[str] = []
    scenes: list[str] = []


class Row(BaseModel):
    shot: str
    """The shot's number as the storyboard writes it."""
    episode: str | None = None
    prompt: str = ""
    dialogue: list[Line] = []
    on_screen_text: list[str] = []
    characters: list[str] = []
    scene: str | None = None
    props: list[str] = []
    camera: str | None = None
    framing: str | None = None
    duration: float | None = None
    audio: list[str] = []
    transition: str | None = None


class Storyboard(BaseModel):
    rows: list[Row]
    ignored: list[str] = []
    """Columns that were not understood."""
