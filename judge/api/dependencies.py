"""What routes are handed."""

from typing import Annotated

from fastapi import Depends, Request

from judge.loop.engine import Judge


async def _judge(request: Request) -> Judge:
    judge: Judge = request.app.state.judge
    return judge


TheJudge = Annotated[Judge, Depends(_judge)]
