"""Batches with their jobs, results and workers, and an index for each set of filters on verdicts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for names in (
        *(("dimension", "status"), ("dimension", "band")),
        *(("model", "dimension"), ("model", "status"), ("model", "band")),
        *(("model", "dimension", "status"), ("model", "dimension", "band")),
    ):
        op.create_index(f"ix_verdicts_{'_'.join(names)}", "verdicts", [*names, "number"])
    counts = ("total", "done", "results", "errors", "unpriced", "cursor")
    op.create_table(
        "batches",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.String(64), nullable=False, unique=True),
        sa.Column("content", sa.String(64), nullable=False, index=True),
        sa.Column("judge", sa.String(64), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("queue", "name", "model", "request")),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("note", sa.Text),
        sa.Column("max_cost", sa.Float),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in counts),
        sa.Column("cost_usd", sa.Float, nullable=False),
        sa.Index("ix_batches_status", "status", "number"),
    )
    op.create_table(
        "jobs",
        sa.Column("batch_id", sa.String(64), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("ticket", sa.String(128)),
        sa.Column("retry_errors", sa.Boolean, nullable=False),
        sa.Column("crashes", sa.Integer, nullable=False),
        sa.Column("crashed_on", sa.String(64)),
        sa.Column("alone_on", sa.String(64)),
        sa.Column("body", sa.Text, nullable=False),
        sa.Index("ix_jobs_state", "batch_id", "state", "position"),
    )
    op.create_table(
        "results",
        sa.Column("batch_id", sa.String(64), primary_key=True),
        sa.Column("place", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("arrival", sa.Integer, nullable=False),
        sa.Column("id", sa.String(64), nullable=False, index=True),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("cost_usd", sa.Float),
        sa.Column("measurement", sa.Text),
        sa.Index("ix_results_arrival", "batch_id", "arrival"),
    )
    op.create_table(
        "workers",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("judge", sa.String(64), nullable=False),
        sa.Column("heartbeat", sa.Float, nullable=False),
        sa.Column("has_left", sa.Boolean, nullable=False),
    )
