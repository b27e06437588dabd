"""Grouping and naming that all the analyses share."""

from collections.abc import Callable, Hashable, Iterable

from judge.rubric.catalogue import Catalogue


def grouped[T, K: Hashable](things: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """In the order of first appearance."""
    groups: dict[K, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups


def counted_in_means(dimensions: Iterable[str], catalogue: Catalogue) -> list[str]:
    """Those that make up their stage's and their axis's mean, in the catalogue's order: the stage's defaults."""
    wanted = set(dimensions)
    return [dimension.id for dimension in catalogue if dimension.default and dimension.id in wanted]


def in_order(dimensions: Iterable[str], catalogue: Catalogue) -> list[str]:
    places = {dimension.id: place for place, dimension in enumerate(catalogue)}
    return sorted(set(dimensions), key=lambda name: (places.get(name, len(places)), name))


def some(names: Iterable[str], most: int = 5) -> str:
    """A list for a message."""
    listed = [name[:80] for name in dict.fromkeys(names)]
    return ", ".join(listed[:most]) + (f" and {len(listed) - most:,} more" if len(listed) > most else "")
