"""Durable batches: the queue and its workers."""
