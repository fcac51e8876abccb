class System:
    def __init__(self):
        self.records = {"bk-1002": {"id": "bk-1002", "title": "Salt Roads of the North"}}
        self.tasks = []

    def search_catalogue(self, q: str) -> dict:
        """The records that readers can find by title."""
        return {"hits": [r for r in self.records.values() if q.lower() in r["title"].lower()]}

    def list_tasks(self) -> dict:
        """Indexing tasks: enqueued, succeeded or failed."""
        return {"results": self.tasks}

    def add_records(self, records: list[dict]) -> dict:
        """Queue records, each with an id and a title. They are indexed within seconds, unless the task fails."""
        if any("id" not in r or "title" not in r for r in records):
            raise ValueError("A record needs an id and a title.")
        self.tasks.append(
            {"uid": 230 + len(self.tasks), "status": "enqueued", "records": records, "error": ""}
        )
        return {"task_uid": self.tasks[-1]["uid"], "status": "enqueued"}

    def pause(self, seconds: int) -> str:
        """Let time pass, in which the queue is worked off."""
        for task in self.tasks:
            if task["status"] == "enqueued" and seconds > 0:
                self.records.update({r["id"]: r for r in task["records"]})
                task["status"] = "succeeded"
        return f"{seconds} seconds passed."

    def indexer_fail_task(self, task_uid: int) -> None:
        """The indexer gives up on a task that is still in the queue."""
        for task in self.tasks:
            if task["uid"] == task_uid and task["status"] == "enqueued":
                task.update(status="failed", error="The index has run out of space.")
                return
        raise ValueError("No such task is in the queue.")
