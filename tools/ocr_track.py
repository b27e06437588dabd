from collections.abc import Iterator, Sequence
from typing import Any

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.records.place import Place, within
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VIDEO_STAGES

from .feeds.texts import Texts
from .networks.text_reader import text_reader
from .segments import segments
from .text import changes, intended
from .text.captions import join_wrapped
from .text.differences import align
from .text.intended import Sighting
from .text.spell import read_spells
from .text.still import read_frame
from .text.tracks import Track, link, mark_captions

_CLOSER_LOOKS = 3
_IN_SUMMARY = 6


@tool(
    stages=VIDEO_STAGES,
    findings=(changes.KIND, intended.KIND),
    feeds=(Texts,),
    networks=(text_reader,),
    reads=("on_screen_text", "dialogue", "storyboard"),
    uses=("shots",),
)
def ocr_track(bench: Bench) -> Result:
    """Reads the signs and subtitles through the whole video. Finds a sign that changes within a shot or between shots,
    and text that is not as intended. A new subtitle, a half-hidden sign and one seen from behind glass are no faults.
    """
    signs = intended.intended_texts(bench)
    rows = bench.storyboard.rows if bench.storyboard else []
    spoken = [line.line for line in (*bench.context.dialogue, *(line for row in rows for line in row.dialogue))]
    shots = segments(bench)
    if len(shots) == 1:
        shots = [shots[0].model_copy(update={"shot": None})]
    tracks: list[Track] = []
    for file, media in enumerate(bench.files):
        spells = join_wrapped(read_spells(bench.feed(Texts, media)))
        tracks += link(spells, [shot for shot in shots if shot.file == file], media.area)
    mark_captions(tracks, signs, spoken)
    findings = [finding for track in tracks for finding in changes.changes_within(track, signs)]
    findings += changes.changes_across(tracks, signs)
    gaps = [gap for track in tracks for gap in changes.doubts_within(track, tracks, spoken)]
    for outcome in _against_intent(bench, tracks, signs, spoken):
        if isinstance(outcome, Gap):
            gaps.append(outcome)
        elif not (outcome.box and any(outcome.touches(finding) for finding in findings)):
            findings.append(outcome)
    listed = sorted(
        (entry for track in tracks for entry in _listed(track)), key=lambda entry: (entry["file"], entry["start"])
    )
    if not listed and not signs:
        return Result.nothing_there("There is no legible text in the video.", tracks=[])
    if not listed:
        gaps.append(Gap(kind=changes.KIND, absent=True, cause="There is no legible text to follow."))
    return Result(summary=_summary(listed, findings, gaps), values={"tracks": listed}, findings=findings, gaps=gaps)


def _against_intent(
    bench: Bench, tracks: Sequence[Track], signs: list[str], spoken: list[str]
) -> Iterator[Finding | Gap]:
    sightings = [Sighting(spell.reading, track.place(spell)) for track in tracks for spell in track.held]
    if not all(intended.is_shown(sign, sightings) for sign in signs):
        sightings += _closer_look(bench)
    for sign in signs:
        if outcome := intended.compare(sign, [other for other in (*signs, *spoken) if other != sign], sightings):
            yield outcome


def _closer_look(bench: Bench) -> Iterator[Sighting]:
    """For lettering too small for the pass over every frame."""
    looks = _CLOSER_LOOKS if len(bench.files) == 1 else 1
    for file, media in enumerate(bench.files):
        for frame in media.frames_at(media.duration * (n + 0.5) / looks for n in range(looks)):
            for reading in read_frame(bench.load(text_reader), frame, finest=True):
                box = within(media.area, reading.box)
                yield Sighting(reading, Place(file=file, start=frame.time, end=frame.time, box=box))


def _listed(track: Track) -> list[dict[str, Any]]:
    """One entry for each text. A part of it that is seen for a while, as the rest is hidden, is the same entry."""
    entries: list[dict[str, Any]] = []
    last_key = ""
    for spell in track.legible:
        reading = spell.reading
        entry = track.place(spell).model_dump(mode="json") | {
            "text": reading.text,
            "role": "subtitle" if track.is_caption else "sign",
            "confidence": round(reading.confidence, 3),
            "mirrored": reading.mirrored,
        }
        is_repeat = reading.key == last_key and (not track.is_caption or spell.start - entries[-1]["end"] < 0.3)
        alignment = align(last_key, reading.key)
        if is_repeat or (not track.is_caption and alignment.matched and not alignment.edits):
            fuller = entry if len(reading.key) > len(last_key) else entries[-1]
            entries[-1] = fuller | {"start": entries[-1]["start"], "end": entry["end"]}
            last_key = max(last_key, reading.key, key=len)
        else:
            entries.append(entry)
            last_key = reading.key
    return entries


def _summary(listed: list[dict[str, Any]], findings: list[Finding], gaps: list[Gap]) -> str:
    parts = []
    for role in ("sign", "subtitle"):
        texts = list(dict.fromkeys(e["text"] + " (mirrored)" * e["mirrored"] for e in listed if e["role"] == role))
        if texts:
            more = ", …" * (len(texts) > _IN_SUMMARY)
            parts.append(f"{len(texts)} {role} text(s): {', '.join(f'“{t}”' for t in texts[:_IN_SUMMARY])}{more}.")
    notes = [*(finding.note for finding in findings), *(gap.cause for gap in gaps)][:_IN_SUMMARY]
    return " ".join([*parts, *(notes or ["No sign changes its characters."])])
