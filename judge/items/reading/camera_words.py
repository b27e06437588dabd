"""Shot sizes and camera moves that a description names, for storyboards that have no column for them."""

import re

_SIZE = re.compile(
    r"大?特写|中?近景|中全景|中远景|中景|大?全景|大?远景"
    r"|\b(?:(?:extreme|medium|big|tight)[ -])?(?:close[ -]?up|(?:close|wide|long|full)(?= (?:shot"
    r"|composition|view|framing|two-shot)))"
    r"|\bmedium(?= (?:shot|composition|two-shot))|\bestablishing(?= shot)|^(?:medium[ -]"
    r"|extreme[ -])?(?:wide|medium|close)(?=[,.:;)]|$)"
    r"|(?-i:\b(?:E?CU|MCU|MS|E?WS|E?LS)\b)",
    re.IGNORECASE,
)
_MOVE = re.compile(
    r"固定(?:镜头|机位)|镜头(?:缓缓|缓慢|快速)?(?:推近|推进|推向|拉远|拉开|[左右上下]摇|横移|跟随|环绕)"
    r"|跟拍|手持(?:镜头|拍摄)"
    r"|\bstatic (?:shot|camera)|\b(?:tracking|handheld) shot|\bslow (?:push[ -]in|pull[ -](?:out|back)"
    r"|pan (?:left|right))"
    r"|(?<=\bcamera )(?:slowly )?(?:(?:pans|trucks) (?:left|right)|tilts (?:up|down)|(?:pushes|zooms|dollies) in"
    r"|(?:pulls|zooms|dollies) (?:out|back))",
    re.IGNORECASE,
)


def shot_size_in(text: str) -> str | None:
    found = _SIZE.search(text)
    return found[0] if found else None


def camera_move_in(text: str) -> str | None:
    found = _MOVE.search(text)
    return found[0] if found else None
