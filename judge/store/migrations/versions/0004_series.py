"""A batch goes on from an earlier one after an upgrade, and a ticket passes from job to job."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("wish", "follows"):
        op.add_column("batches", sa.Column(name, sa.String(64)))
        op.create_index(f"ix_batches_{name}", "batches", [name])
    op.create_index("ix_jobs_ticket", "jobs", ["ticket"])
    op.drop_column("jobs", "crashed_on")
