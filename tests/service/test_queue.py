from judge import Client
from judge.records.batch import BatchRequest
from tests.support.batches import write_board
from tests.support.servers import wait_for
from tests.support.service import problem_of, serving


def test_a_batch_is_submitted_once_paged_cancelled_and_resumed(scripted, boards, tmp_path):
    scripted.model.hold_after(4)
    with serving(scripted, waiting_items=15) as http:
        client = Client(str(http.base_url))
        batch = client.start_batch(boards, ["board.*"])
        wait_for(lambda: scripted.model.paid().total() == 8, "the batch to fill the model's slots")
        assert client.start_batch(boards, ["board.*"]).id == batch.id
        assert client.score(write_board(tmp_path / "one.csv", "An urgent shot."), "board.clear").band == 5

        more = BatchRequest(items=[client.send(board) for board in boards[1:]]).model_dump(mode="json")
        assert "already waiting" in problem_of(http.post("/v1/batches", json=more), 429)

        assert client.cancel(batch.id).status == "cancelled"
        wait_for(lambda: "judge_items_waiting 0" in http.get("/metrics").text, "an empty queue")
        scripted.model.release()
        wait_for(lambda: client.batch(batch.id).results >= 8, "the verdicts that were in flight")
        assert client.batch(batch.id).done < len(boards)

        client.resume(batch.id)
        assert len(list(client.follow(batch.id))) == 24
        assert set(scripted.model.paid().values()) == {1}
        first = client.results(batch.id, limit=5, order="manifest")
        rest = client.results(batch.id, first.next, order="manifest")
        assert [v.item_id for v in first.verdicts + rest.verdicts] == [b.stem for b in boards for _ in range(2)]
        assert rest.next is None
        (listed,) = http.get("/v1/batches?status=done").json()["batches"]
        assert (listed["done"], listed["results"], round(listed["cost_usd"], 6)) == (12, 24, 0.24)


def test_a_bad_submission_is_refused_whole(scripted, boards):
    with serving(scripted, worker=False) as http:
        first, second = (Client(str(http.base_url)).send(board).model_dump() for board in boards[:2])

        def submit(*items, key="one", **fields):
            return http.post("/v1/batches", json={"items": items, **fields}, headers={"Idempotency-Key": key})

        assert "items" in problem_of(submit(), 422)
        assert "items.1 has the id 'i0'" in problem_of(submit(first, first), 422)
        assert "is not uploaded" in problem_of(submit(first, second | {"files": {"i1.csv": "0" * 64}}), 422)
        assert "Nearest" in problem_of(submit(first, dimensions=["board.cleer"]), 422)
        assert http.get("/v1/batches").json()["batches"] == []
        assert submit(first, fresh=True).json()["id"] == submit(first, fresh=True).json()["id"]
        assert "used for another batch" in problem_of(submit(second), 422)
        problem_of(http.get("/v1/batches/none/verdicts"), 404)
