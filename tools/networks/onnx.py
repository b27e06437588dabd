from pathlib import Path
from typing import Any

from judge.threads import thread_count


def onnx_session(weights: Path) -> Any:
    """Safe to share between threads. Its own do not spin while idle, which would starve the other tools."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = thread_count(), 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
