"""Imports litellm on first use, set up so that it fetches nothing and prints nothing."""

import gc
import logging
import os
import threading
from functools import cache
from typing import Any

# litellm reads these while it is imported. Without them it downloads price lists, loads .env and opens image URLs.
_ENVIRONMENT = {
    "LITELLM_OFFLINE_MODE": "true",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_MODE": "PRODUCTION",
    "MAX_IMAGE_URL_DOWNLOAD_SIZE_MB": "0",
}

_importing = threading.Lock()


def litellm() -> Any:
    with _importing:
        return _imported()


@cache
def _imported() -> Any:
    os.environ.update(_ENVIRONMENT)
    was_collecting = gc.isenabled()
    gc.disable()  # The import makes millions of lasting objects, which each collection would walk again.
    try:
        import litellm
    finally:
        gc.freeze()
        if was_collecting:
            gc.enable()
    litellm.suppress_debug_info = True  # Else it prints adverts on standard output, in the middle of --json.
    litellm.telemetry = False
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)  # Its messages can quote requests, headers included.
    return litellm
