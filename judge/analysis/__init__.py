"""What verdicts add up to: agreement, boards, triage and probes."""
