"""Plain data: places, tool results, verdicts and traces."""
