"""Whether each line was said as written. The recogniser errs too, so a difference is charged only when it is sure."""

import re
from dataclasses import dataclass
from statistics import fmean

from judge.records.place import Place
from judge.records.result import Finding, Gap

from ..motion.runs import runs
from ..networks.recogniser import WINDOW_SECONDS, Recogniser
from ..text_match import has_chinese, simplified
from .hearing import Word, choose_language, text_of, unheard
from .lines import Reading
from .pronunciation import misspoken, sounds
from .track import Track

# On the tuning clips and voices, right lines had at most one word or character misheard, or an eighth of a long line.
_MISHEARD_UNITS, _MISHEARD_SHARE = 1, 0.125
_SURE = 0.6
# A token's log probability, and what the sound adds to it. On the tuning clips, words that were said gained up to 11,
# and the first word of a planted change lost 2 to 7.
_LIKELY, _UNLIKELY, _SPOKEN_FOR, _SPOKEN_AGAINST = -2.5, -4.0, 2.5, -1.5
_ALL_THERE, _PARTLY_THERE, _NOT_THERE = 0.85, 0.7, 0.3  # Shares of a line's tokens.
_AROUND_A_LINE = 0.7  # Seconds, for words that the first hearing left out.
_SHORTEST_MISSED_LINE = 3  # Units; a whispered "thanks" escapes the speech detector.
_LEAST_EXTRA_UNITS = 4
_QUOTED = 80


@dataclass(frozen=True)
class Delivery:
    recogniser: Recogniser | None
    """None when nobody speaks."""
    tracks: list[Track]
    words: list[Word]

    def check(self, reading: Reading, subject: str) -> Finding | Gap | None:
        said = self.words[reading.first : reading.stop]
        errors, length = misspoken(reading.text, text_of(said))
        if not length:
            return None
        if not said:
            return self._missing(reading, subject, length)
        if errors <= max(_MISHEARD_UNITS, _MISHEARD_SHARE * length) and errors < length:
            return None
        place, expected = place_of(said), set(sounds(reading.text))
        strange = [word.confidence for word in said if not expected.issuperset(sounds(word.text))]
        supported, refuted = self._weigh(reading.text, place)
        if supported >= _ALL_THERE and not refuted:
            return None
        is_sure = not strange or fmean(strange) >= _SURE
        if supported > _NOT_THERE and not (is_sure and (refuted or supported < _PARTLY_THERE)):
            cause = f"The words at {place.when()} could not be made out well enough to compare with the line."
            return Gap(cause=cause, kind="wrong_words", subject=subject)
        note = f"At {place.when()} the line {quoted(reading.text)} is heard as {quoted(text_of(said))}."
        return Finding(**dict(place), kind="wrong_words", size=min(1, errors / length), note=note, subject=subject)

    def extra(self, readings: list[Reading]) -> list[Finding]:
        """Speech that belongs to no line. The size is its seconds."""
        free = [True] * len(self.words)
        for reading in readings:
            free[reading.first : reading.stop] = [False] * (reading.stop - reading.first)
        findings = []
        for first, stop in runs(free):
            said = self.words[first:stop]
            if len(sounds(text_of(said))) >= _LEAST_EXTRA_UNITS and fmean(w.confidence for w in said) >= _SURE:
                place, seconds = place_of(said), sum(word.end - word.start for word in said)
                note = f"At {place.when()} somebody says {quoted(text_of(said))}, which is in no line."
                findings.append(Finding(**dict(place), kind="extra_speech", size=seconds, note=note))
        return findings

    def _missing(self, reading: Reading, subject: str, length: int) -> Finding | Gap:
        """The size is the line's words or characters."""
        before, after = self.words[: reading.first][-1:], self.words[reading.first :][:1]
        files = range(before[0].file if before else 0, after[0].file + 1 if after else len(self.tracks))
        places = [
            Place(
                file=file,
                start=before[0].end if before and before[0].file == file else 0.0,
                end=after[0].start if after and after[0].file == file else self.tracks[file].duration,
            )
            for file in files
        ]
        place = max(places, key=lambda place: (place.end or 0) - (place.start or 0))
        unread = any(unheard(self.tracks[p.file].phrases_within(p.start or 0, p.end or 0), []) for p in places)
        if unread or (length < _SHORTEST_MISSED_LINE and self.words):
            cause = f"The line {quoted(reading.text)} was not made out, but may be there."
            return Gap(cause=cause, kind="missing_line", subject=subject)
        note = f"The line {quoted(reading.text)} is never spoken."
        return Finding(**dict(place), kind="missing_line", size=length, note=note, subject=subject)

    def _weigh(self, text: str, place: Place) -> tuple[float, bool]:
        """Listens again for the line itself: the share of it that the sound supports, and whether it refutes any."""
        assert self.recogniser
        start = (place.start or 0) - _AROUND_A_LINE
        span = (start, min((place.end or 0) + _AROUND_A_LINE, start + WINDOW_SECONDS))
        heard = self.recogniser.listen(self.tracks[place.file].samples(span))
        if has_chinese(text):
            language, text = "zh", re.sub(r"\W+", " ", simplified(text)).strip()  # As Whisper writes it.
        else:
            language, text = choose_language(heard, "en"), f" {text}"
        likelihood, gain = self.recogniser.weigh(heard, language, text)
        supported = ((likelihood > _LIKELY) & (gain > 0)) | (gain > _SPOKEN_FOR)
        return float(supported.mean()), bool(((likelihood < _UNLIKELY) & (gain < _SPOKEN_AGAINST)).any())


def place_of(words: list[Word]) -> Place:
    """Within the first word's file."""
    file = words[0].file
    return Place(file=file, start=words[0].start, end=max(word.end for word in words if word.file == file))


def quoted(text: str) -> str:
    return f"“{text if len(text) <= _QUOTED else text[: _QUOTED - 1] + '…'}”"
