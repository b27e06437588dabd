from typing import Any

from fastapi import APIRouter

from judge.api.dependencies import TheJudge
from judge.evidence.registry import all_tools

router = APIRouter(prefix="/v1", tags=["catalogue"])


@router.get("/dimensions")
def list_dimensions(judge: TheJudge) -> list[dict[str, Any]]:
    return [dimension.describe() for dimension in judge.dimensions]


@router.get("/tools")
def list_tools() -> list[dict[str, Any]]:
    return [tool.describe() for tool in all_tools()]
