from dataclasses import asdict
from typing import Any

import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VIDEO_STAGES

from .feeds.flow import Flow
from .feeds.thumbnails import Thumbnails
from .motion.cadence import fresh_frames
from .motion.camera import OPPOSITE, Move, find_shakes, name_moves, trace
from .motion.requests import Request, requested
from .motion.takes import nothing_to_follow, takes

_LEAST_FOLLOWED = 0.6  # Share of the time in which the set must give enough to hold on to.
_MOVES_IN_SUMMARY = 8
# Sizes of a wrong move, and how far (percent, or degrees) a camera that should be fixed must stray to earn each.
_SLIGHT, _OTHER, _CONTRARY = 1, 2, 3
_A_TRACE = 0.25  # Of the main move.
_NO_SET = "The background is plain, so a figure's movement cannot be told from the camera's."
_STRAYING = ((25, _CONTRARY), (8, _OTHER), (0, _SLIGHT))


@tool(
    stages=VIDEO_STAGES,
    findings=("wrong_move", "shake"),
    feeds=(Thumbnails, Flow),
    reads=("camera", "prompt"),
    uses=("shots",),
)
def camera_motion(bench: Bench) -> Result:
    """Names the camera's moves (pan, tilt, zoom, roll, shake or static), and holds them against the one asked for."""
    found: list[tuple[int, Move]] = []
    known: list[bool] = []
    of_one_figure: list[Move] = []
    for take in takes(bench):
        path = trace(take)
        named = name_moves(take, path, find_shakes(take, fresh_frames(take)))
        found += [(take.file, move) for move in named]
        of_one_figure += [] if path.sees_the_set else _travels(named)
        known += path.known.tolist()
    if not known:
        return nothing_to_follow(bench)
    if sum(known) < _LEAST_FOLLOWED * len(known):
        return Result.not_sure("The picture has too little detail to tell how the camera moves.", moves=[])
    # An episode's prompt is about many shots at once.
    requests = requested(bench.context.camera, bench.context.prompt) if bench.stage == "shot" else []
    moves = [move for _, move in found]
    asked, duration = {name for request in requests for name in request.moves}, bench.files[0].duration
    findings = [wrong for request in requests if (wrong := _held_against(request, asked, moves, duration))]
    # With no set to go by, one steady travel where some was asked for is taken for the camera's; no other is.
    is_doubtful = len(of_one_figure) > (asked != {"static"})
    findings = [] if is_doubtful else findings
    if not any("shake" in request.moves for request in requests):
        findings += [_shake(file, move) for file, move in found if move.move == "shake"]
    more = f"; and {len(moves) - _MOVES_IN_SUMMARY} more" * (len(moves) > _MOVES_IN_SUMMARY)
    return Result(
        summary=f"The camera: {'; '.join(map(_in_words, moves[:_MOVES_IN_SUMMARY]))}{more}."
        + f" {_NO_SET}" * bool(of_one_figure),
        values={
            "moves": [_rounded(move) | {"file": file} for file, move in found],
            "requested": [asdict(request) for request in requests],
        },
        findings=findings,
        gaps=[Gap(cause=_NO_SET, kind="wrong_move")] if is_doubtful and requests else _gaps(bench, requests, moves),
    )


def _travels(moves: list[Move]) -> list[Move]:
    """The largest first."""
    return sorted((move for move in moves if move.move not in ("static", "shake")), key=lambda move: -move.reach)


def _held_against(request: Request, asked: set[str], moves: list[Move], duration: float) -> Finding | None:
    """`asked` has the moves of all the shot's requests."""
    travels = _travels(moves)
    if "shake" in request.moves or ("static" in request.moves and not travels):
        return None
    if any(move.move in request.moves for move in travels):
        return _outweighed(request, [move for move in travels if move.move not in asked], travels)
    if not travels:
        note = f'"{request.words}" was asked for, but the camera goes nowhere from 0.00 to {duration:.2f} s.'
        return Finding(kind="wrong_move", start=0, end=duration, size=_OTHER, note=note)
    contrary = [move for move in travels if OPPOSITE.get(move.move) in request.moves]
    main, size = (contrary[0], _CONTRARY) if contrary else (travels[0], _OTHER)
    if request.moves == ("static",):
        size = next(size for least, size in _STRAYING if main.amount >= least)
    note = f'"{request.words}" was asked for, but the camera does a {_in_words(main)}.'
    return Finding(kind="wrong_move", start=main.start, end=main.end, size=size, note=note)


def _outweighed(request: Request, unasked: list[Move], travels: list[Move]) -> Finding | None:
    """A camera that wanders makes a little of every move, which is not making the one that was asked for."""
    made = sum(move.reach for move in travels if move.move in request.moves)
    if not unasked or unasked[0].reach <= made:
        return None
    main = unasked[0]
    note = f'"{request.words}" was asked for and is there, but the main move is a {_in_words(main)}.'
    size = float(np.interp(made / main.reach, (_A_TRACE, 1), (_OTHER, _SLIGHT)))
    return Finding(kind="wrong_move", start=main.start, end=main.end, size=size, note=note)


def _gaps(bench: Bench, requests: list[Request], moves: list[Move]) -> list[Gap]:
    if bench.context.camera and not requests and bench.stage == "shot":
        return [Gap(cause=f'The camera request "{bench.context.camera}" names no known move.', kind="wrong_move")]
    if not requests:
        return [Gap(cause="No camera move was asked for.", absent=True, kind="wrong_move")]
    if all("shake" in request.moves for request in requests) and all(move.move == "static" for move in moves):
        return [Gap(cause="A hand-held feel was asked for, and may be too slight to measure.", kind="wrong_move")]
    return []


def _shake(file: int, move: Move) -> Finding:
    note = f"The camera shakes from {move.start:.2f} to {move.end:.2f} s, by {move.amount:.1f}% of the picture."
    return Finding(kind="shake", file=file, start=move.start, end=move.end, size=move.amount, note=note)


def _in_words(move: Move) -> str:
    amount = {"static": "", "roll": f" of {move.amount:.0f}°", "shake": f" of {move.amount:.1f}%"}
    words = move.move.replace("_", " ") + amount.get(move.move, f" of {move.amount:.0f}%")
    return f"{words} from {move.start:.2f} to {move.end:.2f} s"


def _rounded(move: Move) -> dict[str, Any]:
    return {name: round(value, 3) if isinstance(value, float) else value for name, value in asdict(move).items()}
