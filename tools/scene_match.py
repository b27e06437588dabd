from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.records.result import Result
from judge.records.stage import VISUAL_STAGES


@tool(stages=VISUAL_STAGES, findings=("set_change", "odd_set", "episode_set_change", "set_mismatch"))
def scene_match(bench: Bench) -> Result:
    """Compares the backgrounds of shots with each other and with the sets' reference pictures."""
    return Result.not_sure("The sets were not compared.")
