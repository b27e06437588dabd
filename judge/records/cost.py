"""Costs in US dollars. None is a price that nobody knows, which is not the same as free."""

from collections.abc import Collection


def total_cost(costs: Collection[float | None]) -> float | None:
    return None if None in costs else sum(filter(None, costs))


def dollars(cost: float | None) -> str:
    return "unknown" if cost is None else f"${cost:,.{4 if 0 < cost < 1 else 2}f}"
