"""The two-round job in Inspect AI, run with the Python of its own environment: JOBS.jsonl LOG_FOLDER.

It is handed our finished prompts and tool results, so it reads no storyboard and measures nothing.
"""

import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import Score, mean, scorer
from inspect_ai.solver import solver
from inspect_ai.tool import ToolDef

JOBS = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]


async def shot_budget():
    return JOBS[0]["tool_result"]


@solver
def two_rounds():
    tools = [ToolDef(shot_budget, description="Counts shots and their lengths.", parameters={}).as_tool()]

    async def solve(state, generate):
        state.tools = tools
        state = await generate(state, tool_calls="single")
        state.messages.append(ChatMessageUser(content=JOBS[0]["decide"]))
        state.tool_choice = "none"
        return await generate(state, tool_calls="none")

    return solve


@scorer(metrics=[mean()])
def band():
    async def score(state, target):
        return Score(value=json.loads(state.output.completion)["band"])

    return score


samples = [Sample([ChatMessageSystem(content=job["system"]), ChatMessageUser(content=job["user"])]) for job in JOBS]
(log,) = inspect_ai.eval(
    inspect_ai.Task(dataset=samples, solver=two_rounds(), scorer=band()),
    model="openai-api/scripted/scripted",
    max_connections=64,
    display="none",
    log_dir=sys.argv[2],
)
assert log.status == "success", log.error
assert log.results.completed_samples == len(JOBS)
