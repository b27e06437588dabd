"""People's ratings, and the work that the rating desk hands out."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "ratings",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        *(sa.Column(name, sa.String(64), nullable=False, unique=True) for name in ("id", "opinion")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("item_id", "dimension", "rater", "body")),
        sa.Column("is_sent_back", sa.Boolean, nullable=False),
        *(sa.Index(f"ix_ratings_{name}", name, "number") for name in ("item_id", "dimension", "rater")),
    )
    op.create_table(
        "assignments",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("item", sa.String(64), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("item_id", "dimension")),
        sa.Column("rater", sa.Text),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("taken_at", sa.Float),
        sa.Index("ix_assignments_task", "item", "dimension", "rater", unique=True),
        sa.Index("ix_assignments_state", "state", "item", "dimension"),
    )
