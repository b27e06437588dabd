"""A shot's dimensions in one call, one by one, and again from the store: the real command and the embedded model."""

from statistics import fmean

from benchmarks.speed.rig import against
from tests.support.cli import JUDGE


def measure(rig, options):
    command, home = (JUDGE, "score", "--item", rig.item_file(rig.shot), "--json"), rig.new_folder()
    names = [dimension.id for dimension in rig.judge().dimensions.select([], "shot")]
    first = rig.run(*command, home=home)
    print(f"{len(names)} dimensions in one cold call: {first}")
    again = rig.run(*command, home=home)
    assert again.output.count('"reused_from":"') == len(names), again.output
    print(f"Again: {again}, {against(first.cpu / again.cpu, 10)}")
    step = len(names) / min(options.singles, len(names))
    chosen = [names[int((n + 0.5) * step)] for n in range(round(len(names) / step))]
    singles = {name: rig.run(*command, "-d", name).cpu for name in chosen}
    print("Cold single calls, CPU-s:", ", ".join(f"{name} {cpu:.1f}" for name, cpu in singles.items()))
    total = fmean(singles.values()) * len(names)
    print(f"{len(names)} of them, from those {len(singles)}: {total:.0f} CPU-s, {against(total / first.cpu, 4)}")
