"""From a track to timed words. Only detected speech reaches the recogniser, which invents text for anything else."""

import re
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from ..networks.recogniser import WINDOW_SECONDS, Listening, Piece, Recogniser
from ..text_match import has_chinese, normalise, simplified
from .track import Span, Track, seconds_of, step

_MARGIN = 0.25
_LONGEST_PAUSE = 2.5  # Seconds that are kept between phrases: a quiet word may hide in them.
_LONGEST_PIECE = 0.6  # A longer one has swallowed the pause before it.
_SKIPPED_SPEECH = 0.8  # Whisper sometimes leaves out a whole sentence, and hears it when given it alone.
# On the tuning clips, speech had a mean confidence of 0.45 or more, and what it wrote for music under 0.3.
_LEAST_CONFIDENCE, _SURE = 0.33, 0.6
_PROBABLY_NO_SPEECH = 0.6  # Whisper's own threshold.
_SURE_OF_LANGUAGE = 0.9
_NOT_SPOKEN = re.compile(r"\W*(music|applause|laughter|音乐|掌声)\W*|.*(字幕|amara\.org).*", re.IGNORECASE)


@dataclass(frozen=True)
class Word:
    """A word or a Chinese character, with the space before and the punctuation after it."""

    text: str
    file: int
    start: float
    end: float
    confidence: float


def text_of(words: list[Word]) -> str:
    return simplified("".join(word.text for word in words).strip())


def hear(recogniser: Recogniser, track: Track, file: int, language: str | None) -> tuple[list[Word], set[str]]:
    """The words and their languages. `language` is the expected one, which only clear evidence overrules."""
    words: list[Word] = []
    languages = set()
    for window in _windows(track, track.phrases):
        pieces, spoken = _write(recogniser, track, window, language)
        found = _words(pieces, file)
        skipped = unheard(track.phrases_within(window[0][0], window[-1][1]), found) if found else []
        for again in _windows(track, skipped, margin=0.05):
            found += _words(_write(recogniser, track, again, spoken)[0], file)
        words += sorted(found, key=lambda word: word.start)
        languages |= {spoken} if found else set()
    return words, languages


def unheard(phrases: list[Span], words: list[Word]) -> list[Span]:
    """The stretches of speech that no word accounts for."""
    spans = []
    for start, end in phrases:
        inside = [word for word in words if word.start < end and word.end > start]
        starts, ends = [start, *(word.end for word in inside)], [*(word.start for word in inside), end]
        spans += [(a, b) for a, b in zip(starts, ends, strict=True) if b - a >= _SKIPPED_SPEECH]
    return spans


def choose_language(heard: Listening, expected: str | None) -> str:
    """Told the wrong language, Whisper translates; left alone, it takes three English words for Danish."""
    likeliest = max(heard.languages, key=heard.languages.__getitem__)
    if heard.languages[likeliest] >= (_SURE_OF_LANGUAGE if expected else _SURE):
        return likeliest
    return expected if expected in heard.languages else max(("en", "zh"), key=heard.languages.__getitem__)


def _windows(track: Track, phrases: list[Span], margin: float = _MARGIN) -> list[list[Span]]:
    """Stretches that fill the recogniser's window when long pauses are left out."""
    longest = WINDOW_SECONDS - 2 * _MARGIN
    windows: list[list[Span]] = []
    for start, end in (part for phrase in phrases for part in _split(track, phrase, longest)):
        reached = windows[-1][-1][1] if windows else 0.0
        span = (max(reached, start - margin), min(track.duration, end + margin))
        bridged = (reached, span[1]) if span[0] - reached < _LONGEST_PAUSE and margin == _MARGIN else span
        if windows and seconds_of([*windows[-1], bridged]) <= WINDOW_SECONDS:
            windows[-1].append(bridged)
        else:
            windows.append([span])
    return windows


def _split(track: Track, phrase: Span, longest: float) -> list[Span]:
    """At the quietest moments."""
    (start, end), parts = phrase, []
    while end - start > longest:
        middle = start + longest / 2
        level = np.convolve(track.level[step(middle) : step(start + longest)], np.ones(9), "valid")
        at = middle + (int(level.argmin()) + 4) / step(1)
        parts.append((start, at))
        start = at
    return [*parts, (start, end)]


def _write(recogniser: Recogniser, track: Track, window: list[Span], expected: str | None) -> tuple[list[Piece], str]:
    heard = recogniser.listen(track.samples(*window))
    language = choose_language(heard, expected)
    pieces = recogniser.write(heard, language)
    confidences = [piece.confidence for piece in pieces if normalise(piece.text)]
    least = _SURE if heard.no_speech > _PROBABLY_NO_SPEECH else _LEAST_CONFIDENCE
    if not confidences or fmean(confidences) < least or _NOT_SPOKEN.fullmatch("".join(p.text for p in pieces)):
        return [], language
    edges = np.cumsum([0, *(end - start for start, end in window)])
    packed, real = np.repeat(edges, 2)[1:-1], np.ravel(window)
    timed = []
    for piece in pieces:
        start, end = np.interp((piece.start, piece.end), packed, real).tolist()
        onsets = [onset for onset, _ in track.phrases_within(start, end - 0.06)]
        timed.append(replace(piece, start=max(start, end - _LONGEST_PIECE, *onsets), end=end))
    return timed, language


def _words(pieces: list[Piece], file: int) -> list[Word]:
    words: list[Word] = []
    for piece in pieces:
        parts = list(piece.text) if has_chinese(piece.text) else [piece.text]
        times = np.linspace(piece.start, piece.end, len(parts) + 1).tolist()
        for text, start, end in zip(parts, times, times[1:], strict=False):
            last = words[-1] if words else None
            if not normalise(text):
                words[-1:] = [replace(last, text=last.text + text)] if last else []
            elif last and not (text[0].isspace() or last.text[-1].isspace() or has_chinese(last.text + text)):
                confidence = min(last.confidence, piece.confidence)
                words[-1] = replace(last, text=last.text + text, end=end, confidence=confidence)
            else:
                words.append(Word(text, file, start, end, piece.confidence))
    if words and not words[0].text[0].isspace():
        words[0] = replace(words[0], text=f" {words[0].text}")
    return words
