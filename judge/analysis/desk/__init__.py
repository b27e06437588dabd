"""The rating desk: handing out work, checking it, and flagging what is doubtful."""
