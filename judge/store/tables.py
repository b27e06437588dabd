"""The tables of verdicts. Any change here needs a migration in `migrations/versions`."""

from sqlalchemy import BigInteger, Column, DateTime, Float, Index, Integer, MetaData, String, Table, Text

metadata = MetaData()

RowNumber = BigInteger().with_variant(Integer, "sqlite")

items = Table(
    "items",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("body", Text, nullable=False),
)

verdicts = Table(
    "verdicts",
    metadata,
    Column("number", RowNumber, primary_key=True),
    Column("id", String(64), nullable=False, unique=True),
    Column("item_id", Text, nullable=False),
    Column("dimension", Text, nullable=False),
    Column("status", String(16), nullable=False),
    Column("band", Integer),
    Column("score", Float),
    Column("model", Text, nullable=False),
    Column("reuse_key", String(64), index=True),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("body", Text, nullable=False),
    *(Index(f"ix_verdicts_{name}", name, "number") for name in ("item_id", "dimension", "status", "band", "model")),
)

# Apart from the verdicts, so that listing those never reads a trace.
traces = Table(
    "traces",
    metadata,
    Column("verdict_id", String(64), primary_key=True),
    Column("body", Text, nullable=False),
)
