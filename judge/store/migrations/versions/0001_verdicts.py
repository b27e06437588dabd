"""Items, verdicts and traces."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "items", sa.Column("key", sa.String(64), primary_key=True), sa.Column("body", sa.Text, nullable=False)
    )
    op.create_table(
        "verdicts",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.String(64), nullable=False, unique=True),
        sa.Column("item_id", sa.Text, nullable=False),
        sa.Column("dimension", sa.Text, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("band", sa.Integer),
        sa.Column("score", sa.Float),
        sa.Column("model", sa.Text, nullable=False),
        sa.Column("reuse_key", sa.String(64), index=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    for name in ("item_id", "dimension", "status", "band", "model"):
        op.create_index(f"ix_verdicts_{name}", "verdicts", [name, "number"])
    op.create_table(
        "traces", sa.Column("verdict_id", sa.String(64), primary_key=True), sa.Column("body", sa.Text, nullable=False)
    )
