from judge.evidence.bench import Bench
from judge.evidence.tool import BoxArgument, FileIndex, Seconds, tool
from judge.records.place import WHOLE, within
from judge.records.result import Finding, Result
from judge.records.stage import VISUAL_STAGES

from .networks.text_reader import text_reader
from .text import intended, stray
from .text.intended import Sighting
from .text.still import read_frame
from .viewing import place_of

_WORTH_LISTING = 0.5  # PaddleOCR's own floor.
_IN_SUMMARY = 12


@tool(
    stages=VISUAL_STAGES,
    findings=(stray.KIND, intended.KIND),
    networks=(text_reader,),
    reads=("on_screen_text", "prompt", "intended", "props"),
)
def ocr(bench: Bench, at: Seconds = 0.0, box: BoxArgument | None = None, file: FileIndex = 0) -> Result:
    """Reads the Chinese and English text in one frame, or in a box of it. Confidence under 0.85 is a guess. In a whole
    frame it also finds watermarks, captions and made-up lettering that were not asked for."""
    media, context = bench.file(file, at), bench.context
    frame = media.frame_at(at)
    sightings = [
        Sighting(reading, place_of(media, file, frame.time, within(WHOLE if box else media.area, reading.box)))
        for reading in read_frame(bench.load(text_reader), frame, box)
    ]
    signs = intended.intended_texts(bench)
    asked = [*signs, *context.intended, *context.props, context.prompt or ""]
    findings = [] if box else list(stray.stray_text(sightings, asked))
    gaps = []
    # One frame of a video, or one picture of several, need not show every text.
    for sign in signs if not box and media.kind == "picture" and len(bench.files) == 1 else ():
        outcome = intended.compare(sign, [other for other in signs if other != sign], sightings)
        if isinstance(outcome, Finding):
            findings.append(outcome)
        elif outcome:
            gaps.append(outcome)
    lines = [
        {
            "text": seen.reading.text,
            "box": seen.place.model_dump(mode="json")["box"],
            "confidence": round(seen.reading.confidence, 3),
            "mirrored": seen.reading.mirrored,
        }
        for seen in sightings
        if seen.reading.confidence >= _WORTH_LISTING
    ]
    if not (lines or findings or gaps):
        return Result.nothing_there("There is no legible text there.", lines=[])
    read = ", ".join(f"“{line['text']}” ({line['confidence']:.2f})" for line in lines[:_IN_SUMMARY])
    summary = " ".join([f"{len(lines)} line(s){': ' * bool(read)}{read}.", *(f.note for f in findings[:3])])
    return Result(summary=summary, values={"lines": lines}, findings=findings, gaps=gaps)
