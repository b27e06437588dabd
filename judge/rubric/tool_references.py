"""Checks that the tools and findings which a rubric names exist."""

from judge.errors import BadInput, JudgeError, unknown
from judge.evidence.registry import find_tool
from judge.rubric.dimension import Dimension


def check_tool_references(dimension: Dimension, source: str) -> None:
    for field, names in (("routed", dimension.routed), ("callable", dimension.callable or [])):
        for name in names:
            try:
                tool = find_tool(name)
                if field == "routed":
                    tool.parse({})
            except JudgeError as error:
                raise BadInput(f"{source}: {field}: {error}") from None
            if dimension.stage not in tool.stages:
                raise BadInput(f"{source}: {field}: {name} does not work on the stage {dimension.stage}")
    for index, check in enumerate(dimension.checks):
        if check.measure and check.measure.finding not in (kinds := find_tool(check.measure.tool).findings):
            fault = unknown(f"finding of {check.measure.tool}", check.measure.finding, kinds)
            raise BadInput(f"{source}: checks.{index}.measure.finding: {fault}")
