"""A set that is replaced while the take runs."""

from collections.abc import Iterator

import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.feed import FeedData
from judge.records.place import Place
from judge.records.result import Finding, Gap

from .colour import lab
from .odd_sets import size_of
from .views import ANOTHER_PLACE, View

# Between samples of the clean tuning clips, nine patches in ten kept a cosine of 0.7 with some patch of the next.
_GONE, _HELD = 0.62, 0.72
_OTHER_COLOUR = 8.0
_LEAST_REPLACED, _LEAST_HELD = 0.4, 0.06  # Shares of the set, and of the picture.
_STILL_ALIKE = 0.72  # Neighbouring samples of the clean tuning clips were over 0.84 in 49 cases of 50.
_LONGEST_BLEND = 2.1  # Seconds.
_ABRUPT = 3.0  # Times the usual change between frames.


def moment_of_change(thumbnails: FeedData, after: float, until: float) -> tuple[float, bool]:
    """The frame in that span that differs most from the one before, and whether it stands out."""
    first, stop = np.searchsorted(thumbnails["time"], (after + 1e-3, until + 1e-3))
    if stop <= first:
        return until, False
    colours = thumbnails["colour"][max(0, first - 1) : stop].astype(np.int16)
    change = np.abs(np.diff(colours, axis=0)).mean(axis=(1, 2, 3))
    # The upper quartile, because frames may be repeated.
    usual = np.percentile(np.delete(change, change.argmax()), 75) if len(change) > 1 else 0.0
    return float(thumbnails["time"][stop - len(change) + change.argmax()]), bool(change.max() > _ABRUPT * usual)


def replaced_sets(view: View, thumbnails: FeedData, cuts: list[float], cut_size: float | None) -> Iterator[Finding]:
    """`cut_size` is the least size of a plain cut to another place; None where that is allowed."""
    times, backgrounds = view["time"].tolist(), view["background"]
    index = 1
    while index < len(times):
        # A slow blend shows only across several samples.
        earlier = [n for n in range(index - 1, max(-1, index - 10), -1) if times[index] - times[n] <= _LONGEST_BLEND]
        for before in earlier:
            is_cut = any(times[before] < cut <= times[index] + 1e-3 for cut in cuts)
            start, is_abrupt = moment_of_change(thumbnails, times[before], times[index])
            if found := _change(view, before, index, is_abrupt, cut_size if is_cut else None, is_cut):
                back = index + np.flatnonzero(backgrounds[index:] @ backgrounds[before] > _STILL_ALIKE)
                index = int(back[0]) if len(back) else index
                end = moment_of_change(thumbnails, times[index - 1], times[index])[0] if len(back) else view.place.end
                place = view.place.model_copy(update={"start": start, "end": end})
                against = Place(file=place.file, shot=place.shot, start=times[before], end=times[before])
                note = f"At {start:.1f} s{f' of {view.name}' if place.shot else ''} {found[1]}."
                yield Finding(**dict(place), kind="set_change", size=found[0], note=note, against=against)
                times[:index] = [-np.inf] * index  # Nothing later is compared with what came before this change.
                break
        index += 1


def _change(
    view: View, before: int, after: int, is_abrupt: bool, cut_size: float | None, is_cut: bool
) -> tuple[float, str] | None:
    rows = view.rows[[before, after]]
    alike = float(view.feed["background"][rows[0]] @ view.feed["background"][rows[1]])
    if alike > _STILL_ALIKE:
        return None
    one, other = view.feed["patches"][rows].astype(np.float32)
    cosines, colours = one @ other.T, view.feed["colours"][rows]
    is_recoloured = np.linalg.norm(lab(colours[0]) - lab(colours[1]), axis=1) > _OTHER_COLOUR
    is_set = ~view.feed["is_person"][rows].any(axis=0)
    is_new = (np.minimum(cosines.max(axis=0), cosines.max(axis=1)) < _GONE) & is_recoloured
    replaced = (is_new & is_set).sum() / max(is_set.sum(), 20)
    # If nothing stays where it was, the camera has moved or cut.
    held = ((cosines.diagonal() > _HELD) & ~is_recoloured).mean()
    if replaced >= _LEAST_REPLACED and held >= _LEAST_HELD * (1 if is_abrupt or not is_cut else 2):
        # Steam, a passing lorry or a door can cover a set by degrees.
        if is_abrupt and alike < 0.6:
            return 0.5 + 0.3 * replaced, f"{replaced:.0%} of the set is replaced at a stroke, while the subject stays"
        if is_abrupt or alike < 0.5:
            return 0.25 + 0.24 * replaced, f"{replaced:.0%} of the set turns into another, while the subject stays"
    if cut_size is not None and alike < ANOTHER_PLACE:
        return size_of(alike, cut_size), f"the shot cuts to an unrelated place (likeness {alike:.2f})"
    return None


def no_take(bench: Bench, kinds: tuple[str, ...]) -> list[Gap]:
    """Empty if any file moves."""
    is_still = all(len(media.times) < 2 for media in bench.files)
    return [Gap(cause="One frame cannot change.", absent=True, kind=kind) for kind in kinds if is_still]
