"""DBOS, on the judge's own database: it gives each ticket to one worker, and takes back a dead worker's."""

import logging
import threading
from collections.abc import Callable, Collection

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from sqlalchemy import Connection, Engine

_APPLICATION = "drama-judge"
_WORKFLOW = "judge_item"
_POLL_SECONDS = 1.0  # Only a fallback: a worker that runs short of jobs wakes the queue itself.
_NEVER_GIVE_UP = 10**6  # Jobs count their own crashes, as DBOS cannot tell a culprit from its neighbours.
_DELETED_AT_ONCE = 500

_in_process = threading.Lock()


class Queue:
    def __init__(self, client: DBOSClient, judge_key: str) -> None:
        self._client, self._judge_key = client, judge_key
        self._registered: set[str] = set()

    @classmethod
    def open(
        cls, engine: Engine, worker_id: str, judge_key: str, do: Callable[[str], None], only: str | None
    ) -> Queue | None:
        """Starts to take tickets that were enqueued for the same judge, from one queue or from all.

        DBOS is one object a process, so this gives None while another worker in this one has it.
        """
        if not _in_process.acquire(blocking=False):
            return None
        serializer = DBOSPortableJSONSerializer()
        its_log = logging.getLogger("dbos")  # It reports with tracebacks what the worker reports in a line.
        its_log.handlers, its_log.propagate = [logging.NullHandler()], False
        try:
            DBOS(
                config={
                    "name": _APPLICATION,
                    "system_database_engine": engine,
                    "executor_id": worker_id,
                    "application_version": judge_key,
                    "serializer": serializer,
                    "use_listen_notify": False,
                }
            )

            @DBOS.workflow(name=_WORKFLOW, max_recovery_attempts=_NEVER_GIVE_UP)
            def judge_item(ticket: str) -> None:
                do(ticket)

            if only:
                DBOS.listen_queues([only])
            DBOS.launch()
            client = DBOSClient(system_database_engine=engine, serializer=serializer, application_name=_APPLICATION)
        except BaseException:
            cls.close()
            raise
        return cls(client, judge_key)

    @staticmethod
    def close() -> None:
        """Takes no more tickets. Jobs under way go on."""
        DBOS.destroy(destroy_registry=True)
        _in_process.release()

    def register(self, name: str, jobs_per_worker: int) -> None:
        if name not in self._registered:
            DBOS.register_queue(
                name,
                worker_concurrency=jobs_per_worker,
                polling_interval_sec=_POLL_SECONDS,
                on_conflict="always_update",
            )
            self._registered.add(name)

    def enqueue(self, name: str, connection: Connection, ticket: str) -> None:
        options = EnqueueOptions(
            queue_name=name, workflow_name=_WORKFLOW, workflow_id=ticket, app_version=self._judge_key
        )
        self._client.enqueue_in_transaction(connection, options, ticket)

    def wake(self) -> None:
        for name in list(self._registered):
            DBOS.wake_queue(name)

    def held_by(self, worker_id: str) -> list[str]:
        return self._tickets(status="PENDING", executor_id=worker_id)

    def take_back(self, worker_id: str) -> None:
        DBOS.recover_workflows([worker_id])

    def tidy(self, in_use: Collection[str]) -> None:
        """Forgets finished tickets, and queues that no batch is running on."""
        while finished := self._tickets(status="SUCCESS", limit=_DELETED_AT_ONCE):
            DBOS.delete_workflows(finished)
        for queue in DBOS.list_queues():
            if queue.name not in in_use:
                DBOS.delete_queue(queue.name)
        self._registered.clear()  # Another worker may have just deleted one that is in use again.

    def _tickets(self, status: str, executor_id: str | None = None, limit: int | None = None) -> list[str]:
        found = DBOS.list_workflows(
            status=status, executor_id=executor_id, limit=limit, load_input=False, load_output=False
        )
        return [workflow.workflow_id for workflow in found]
