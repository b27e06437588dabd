from typing import Any

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.items.item import Line
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VIDEO_STAGES

from .networks.recogniser import recogniser
from .sound.delivery import Delivery, place_of, quoted
from .sound.hearing import Word, hear, text_of, unheard
from .sound.lines import LINE_FIELDS, Reading, align, scripted_lines, to_be_spoken
from .sound.pronunciation import misspoken
from .sound.track import NO_AUDIO, SOUND_FEEDS, track_of
from .text_match import error_rate, has_chinese

_LANGUAGE_NAMES = {"english": "en", "英文": "en", "英语": "en", "chinese": "zh", "mandarin": "zh", "cn": "zh"}
_SEGMENT_PAUSE = 0.5


@tool(
    stages=VIDEO_STAGES,
    findings=("wrong_words", "missing_line", "extra_speech"),
    feeds=SOUND_FEEDS,
    networks=(recogniser,),
    reads=(*LINE_FIELDS, "language"),
)
def transcribe(bench: Bench) -> Result:
    """Writes down what is said, with times, and compares it with the scripted lines. Silence and music give no text.
    Homophones, punctuation and the way that numbers are written are not charged."""
    if not any(media.has_audio for media in bench.files):
        return Result.nothing_there(NO_AUDIO, text="", segments=[], lines=[], error_rate=None)
    tracks = [track_of(bench, media) for media in bench.files]
    lines = scripted_lines(bench)
    texts = [to_be_spoken(line) for line in lines]
    listener = bench.load(recogniser) if any(track.phrases for track in tracks) else None
    expected = _language(bench.context.language, " ".join(texts))
    heard = [hear(listener, track, file, expected) for file, track in enumerate(tracks)] if listener else []
    words = [word for found, _ in heard for word in found]
    readings = align(texts, words)
    text = text_of(words)
    values = {
        "text": text,
        "languages": sorted({language for _, languages in heard for language in languages}),
        "segments": _segments(words),
        "error_rate": round(error_rate(" ".join(texts), text), 3) if lines else None,
        "lines": [_described(line, reading, words) for line, reading in zip(lines, readings, strict=True)],
    }
    if not lines and not words:
        if any(unheard(track.phrases, []) for track in tracks):
            return Result.not_sure("Something like a voice is heard, but no words could be made out.", **values)
        return Result.nothing_there("Nobody speaks.", **values)
    summary = f"Heard: {quoted(text)}" if words else "No words are heard."
    if not lines:
        return Result(summary=summary, values=values, gaps=[Gap(cause="No line is scripted.", absent=True)])
    delivery = Delivery(listener, tracks, words)
    checked = [delivery.check(reading, str(n)) for n, reading in enumerate(readings, 1)]
    return Result(
        summary=f"{summary} Error rate against the lines: {values['error_rate']:.0%} (up to 15% is the recogniser's).",
        values=values,
        findings=[found for found in checked if isinstance(found, Finding)] + delivery.extra(readings),
        gaps=[gap for gap in checked if isinstance(gap, Gap)],
    )


def _language(given: str | None, lines: str) -> str | None:
    name = (given or "").strip().lower()
    if has_chinese(lines) or (has_chinese(name) and name not in _LANGUAGE_NAMES):
        return "zh"
    looks_english = lines and all(letter.isascii() for letter in lines if letter.isalpha())
    return _LANGUAGE_NAMES.get(name) or name.replace("_", "-").partition("-")[0] or ("en" if looks_english else None)


def _segments(words: list[Word]) -> list[dict[str, Any]]:
    groups: list[list[Word]] = []
    for word in words:
        last = groups[-1][-1] if groups else None
        if not last or last.file != word.file or word.start - last.end > _SEGMENT_PAUSE or last.text[-1] in ".?!。？！":
            groups.append([])
        groups[-1].append(word)
    return [{**_where(group), "text": text_of(group)} for group in groups]


def _described(line: Line, reading: Reading, words: list[Word]) -> dict[str, Any]:
    said = words[reading.first : reading.stop]
    errors, length = misspoken(reading.text, text_of(said))
    heard = {"heard": text_of(said), "error": round(errors / max(1, length), 2)}
    return {"line": reading.text, "speaker": line.speaker, **heard, **(_where(said) if said else {})}


def _where(words: list[Word]) -> dict[str, Any]:
    return place_of(words).model_dump(include={"file", "start", "end"})
