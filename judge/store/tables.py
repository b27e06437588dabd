"""The tables of verdicts and batches. Any change here needs a migration in `migrations/versions`."""

from sqlalchemy import BigInteger, Boolean, Column, DateTime, Float, Index, Integer, MetaData, String, Table, Text

metadata = MetaData()

RowNumber = BigInteger().with_variant(Integer, "sqlite")

# One for each set of filters, so that no listing scans. A band implies its status, and an item has few verdicts.
_LISTED_BY = [
    *(("item_id",), ("dimension",), ("status",), ("band",), ("model",)),
    *(("dimension", "status"), ("dimension", "band"), ("model", "dimension"), ("model", "status"), ("model", "band")),
    *(("model", "dimension", "status"), ("model", "dimension", "band")),
]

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
    *(Index(f"ix_verdicts_{'_'.join(names)}", *names, "number") for names in _LISTED_BY),
)

# Apart from the verdicts, so that listing those never reads a trace.
traces = Table(
    "traces",
    metadata,
    Column("verdict_id", String(64), primary_key=True),
    Column("body", Text, nullable=False),
)

batches = Table(
    "batches",
    metadata,
    Column("number", RowNumber, primary_key=True),
    Column("id", String(64), nullable=False, unique=True),
    Column("content", String(64), nullable=False, index=True),
    Column("wish", String(64), index=True),  # The content, whatever our code, prompts and rubrics.
    Column("follows", String(64), index=True),
    Column("judge", String(64), nullable=False),  # Only workers with this key take its items.
    Column("queue", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("request", Text, nullable=False),
    Column("status", String(16), nullable=False),
    Column("note", Text),
    Column("max_cost", Float),
    Column("created_at", DateTime(timezone=True), nullable=False),
    # Running totals, so that showing progress counts no rows.
    Column("total", Integer, nullable=False),
    *(Column(name, Integer, nullable=False, default=0) for name in ("done", "results", "errors", "unpriced", "cursor")),
    Column("cost_usd", Float, nullable=False, default=0.0),
    Index("ix_batches_status", "status", "number"),
)

jobs = Table(
    "jobs",
    metadata,
    Column("batch_id", String(64), primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("state", String(16), nullable=False, default="waiting"),  # Then queued, then done.
    Column("ticket", String(128), index=True),  # The queue's one workflow that may do it.
    Column("retry_errors", Boolean, nullable=False, default=False),
    Column("crashes", Integer, nullable=False, default=0),
    Column("alone_on", String(64)),
    Column("body", Text, nullable=False),
    Index("ix_jobs_state", "batch_id", "state", "position"),
)

results = Table(
    "results",
    metadata,
    Column("batch_id", String(64), primary_key=True),
    Column("place", BigInteger, primary_key=True, autoincrement=False),  # In the manifest's order.
    Column("position", Integer, nullable=False),
    Column("arrival", Integer, nullable=False),
    Column("id", String(64), nullable=False, index=True),
    Column("status", String(16), nullable=False),
    Column("cost_usd", Float),
    Column("measurement", Text),  # Null for a verdict, which has its own table.
    Index("ix_results_arrival", "batch_id", "arrival"),
)

workers = Table(
    "workers",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("judge", String(64), nullable=False),
    Column("heartbeat", Float, nullable=False),  # Seconds on its own clock.
    Column("has_left", Boolean, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("number", RowNumber, primary_key=True),
    Column("id", String(64), nullable=False, unique=True),
    Column("opinion", String(64), nullable=False, unique=True),  # One for each item, dimension and rater.
    Column("item_id", Text, nullable=False),
    Column("dimension", Text, nullable=False),
    Column("rater", Text, nullable=False),
    Column("is_sent_back", Boolean, nullable=False),
    Column("body", Text, nullable=False),
    *(Index(f"ix_ratings_{name}", name, "number") for name in ("item_id", "dimension", "rater")),
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("item", String(64), nullable=False),
    Column("item_id", Text, nullable=False),
    Column("dimension", Text, nullable=False),
    Column("rater", Text),
    Column("state", String(16), nullable=False),
    Column("taken_at", Float),
    Index("ix_assignments_task", "item", "dimension", "rater", unique=True),
    Index("ix_assignments_state", "state", "item", "dimension"),
)
