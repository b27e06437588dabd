"""Splits a prompt into single claims about what is seen."""

import re

_CLAUSE_END = re.compile(r"[.;!?](?:\s+|$)|[。；！？，\n]+|,\s+")
_DENIAL = re.compile(r"\b(?:no|not|never|without|avoid\w*)\b|n't\b|[不无没勿别]|避免|禁止", re.IGNORECASE)


def clauses(prompt: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_END.split(prompt) if clause.strip()]


def is_denial(clause: str) -> bool:
    return bool(_DENIAL.search(clause))


def claims(prompt: str) -> list[str]:
    return clauses(prompt)[:12]
