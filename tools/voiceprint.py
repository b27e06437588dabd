from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import median
from typing import Any

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.records.place import Place
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VIDEO_STAGES

from .networks.speech_encoder import speech_encoder
from .segments import segments
from .sound.joins import find_cut_off, joins
from .sound.track import NO_AUDIO, SOUND_FEEDS, Span, Track, track_of
from .sound.voices import DIFFERENT, UNLIKE, Voiceprint, voiceprint_of

_RECOGNISED = 0.5  # With more of a line wrong, the words may be somebody else's.
_NEIGHBOURS = 8
_MARGIN = 0.05  # Seconds.


@dataclass(frozen=True, eq=False)
class _Turn:
    """All that one person says in one shot."""

    place: Place
    voice: Voiceprint


@tool(
    stages=VIDEO_STAGES,
    findings=("voice_change", "voice_mismatch", "speech_cut_off"),
    feeds=SOUND_FEEDS,
    networks=(speech_encoder,),
    reads=("characters",),
    uses=("transcribe", "shots"),
)
def voiceprint(bench: Bench) -> Result:
    """Compares each character's voice from shot to shot and with their reference voice, and finds cuts that break off
    a word. The scripted lines tell it who speaks. It hears plain differences, not a close imitation."""
    if not any(media.has_audio for media in bench.files):
        return Result.nothing_there(NO_AUDIO, voices=[])
    tracks = [track_of(bench, media) for media in bench.files]
    if not any(track.phrases for track in tracks):
        return Result.nothing_there("Nobody speaks.", voices=[])
    shots = segments(bench)
    lines = [line for line in bench.run("transcribe").values["lines"] if line["speaker"]]
    turns = _turns(bench, tracks, shots, lines)
    distances = {turn: far for own in turns.values() for turn, far in _distances(own).items()}
    outcomes = [*_changes(turns, distances, lines), *_mismatches(bench, turns)]
    outcomes += [found for before, after, _ in joins(shots, None) for found in find_cut_off(tracks, before, after)]
    voices = [
        {"speaker": name, **turn.place.model_dump(exclude={"box"}), "distance": round(distances[turn], 3)}
        for name, own in turns.items()
        for turn in own
        if turn in distances
    ]
    summary = "No speaker is heard for long enough in two shots."
    if distances:
        summary = (
            f"{len(distances)} turns lie up to {max(distances.values()):.2f} from the rest of their speaker's "
            f"(one voice is mostly under {UNLIKE}; two are mostly over {DIFFERENT})."
        )
    findings = [outcome for outcome in outcomes if isinstance(outcome, Finding)]
    gaps = [outcome for outcome in outcomes if isinstance(outcome, Gap)]
    return Result(summary=summary, values={"voices": voices}, findings=findings, gaps=gaps)


def _turns(
    bench: Bench, tracks: list[Track], shots: list[Place], lines: list[dict[str, Any]]
) -> dict[str | None, list[_Turn]]:
    """By speaker; all under None when the script names nobody."""
    spans: dict[tuple[str | None, int], list[Span]] = defaultdict(list)
    for line in lines:
        if "start" in line and line["error"] <= _RECOGNISED:
            middle = (line["start"] + line["end"]) / 2
            index = max(n for n, shot in enumerate(shots) if (shot.file, shot.start or 0) <= (line["file"], middle))
            spans[line["speaker"], index] += tracks[line["file"]].phrases_within(line["start"], line["end"] + _MARGIN)
    for index, shot in enumerate([] if lines else shots):
        spans[None, index] = tracks[shot.file].phrases_within(shot.start or 0, shot.end or 0)
    turns = defaultdict(list)
    for (speaker, index), spoken in spans.items():
        shot = shots[index]
        if voice := voiceprint_of(bench.load(speech_encoder), tracks[shot.file].samples(*spoken)):
            place = Place(file=shot.file, shot=shot.shot, start=min(spoken)[0], end=max(spoken)[1])
            turns[speaker].append(_Turn(place, voice))
    return turns


def _distances(turns: list[_Turn]) -> dict[_Turn, float]:
    """From each turn to the same speaker's others, which are taken from all over the episode."""
    spread = turns[:: -(-len(turns) // _NEIGHBOURS)]
    apart = {turn: [turn.voice.distance(other.voice) for other in spread if other is not turn] for turn in turns}
    # One odd turn must not pull the others with it; of only two, the later is the one that changed.
    typical = {turn: sorted(found)[(len(found) - 1) // 2] for turn, found in apart.items() if found}
    return typical | {turns[0]: 0.0} if len(turns) == 2 else typical


def _changes(
    turns: dict[str | None, list[_Turn]], distances: dict[_Turn, float], lines: list[dict[str, Any]]
) -> list[Finding | Gap]:
    if not distances:
        shots_apart = {(line["speaker"], line.get("file")) for line in lines}
        recurs = max(Counter(speaker for speaker, _ in shots_apart).values(), default=0) > 1
        return [Gap(cause="Nobody is heard for long enough in two shots.", absent=not recurs, kind="voice_change")]
    if None in turns:
        cause = "The shots have different voices; give the lines with their speakers to tell whether that is meant."
        return [Gap(cause=cause, kind="voice_change")] if max(distances.values()) >= UNLIKE else []
    outcomes: list[Finding | Gap] = []
    for name, own in turns.items():
        for turn in own if len(own) > 1 else ():
            usual = min((other for other in own if other is not turn), key=distances.__getitem__).place
            heard = f"the one heard in shot {usual.shot}"
            outcomes += _unlike("voice_change", name, turn.place, distances[turn], heard, usual)
    return outcomes


def _mismatches(bench: Bench, turns: dict[str | None, list[_Turn]]) -> list[Finding | Gap]:
    outcomes: list[Finding | Gap] = []
    spoken = {(name or "").casefold(): own for name, own in turns.items()}
    references = {who.name: who.voice for who in bench.context.characters if who.voice}
    compared = False
    for name, path in references.items():
        own = spoken.get(name.casefold(), [])
        track = track_of(bench, bench.reference(path))
        voice = voiceprint_of(bench.load(speech_encoder), track.samples(*track.phrases))
        if None in turns or (own and not voice):
            cause = "No line names its speaker." if voice else f"{name}'s reference holds under a second of speech."
            outcomes.append(Gap(cause=cause, kind="voice_mismatch", subject=name))
        elif own and voice:
            compared, distance = True, median(turn.voice.distance(voice) for turn in own)
            outcomes += _unlike("voice_mismatch", name, own[0].place, distance, "the reference's")
    if not compared:
        outcomes.append(Gap(cause="Nobody with a reference voice is heard.", absent=True, kind="voice_mismatch"))
    return outcomes


def _unlike(
    kind: str, name: str | None, place: Place, distance: float, usual: str, against: Place | None = None
) -> list[Finding]:
    note = f"{name}'s voice in {place.when()} is {'not' if distance >= DIFFERENT else 'a little unlike'} {usual}."
    finding = Finding(**dict(place), kind=kind, size=distance, note=note, subject=name, against=against)
    return [finding] if distance >= UNLIKE else []
