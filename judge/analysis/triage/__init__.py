"""From verdicts to what to keep, what to make again, and what needs a person."""
