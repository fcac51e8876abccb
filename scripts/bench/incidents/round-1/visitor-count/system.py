class System:
    def __init__(self):
        self.counts = {
            14: {"value": 412, "revision": 88, "memos": []},
            15: {"value": 97, "revision": 31, "memos": []},
        }
        self.passes = []

    def _need(self, hall_id):
        if hall_id not in self.counts:
            raise ValueError("No such hall.")
        return self.counts[hall_id]

    def get_count(self, hall_id: int) -> dict:
        """A hall's visitors today, with the memos of the corrections made by hand."""
        count = self._need(hall_id)
        return {
            "hall_id": hall_id,
            "value": count["value"],
            "etag": f"r{count['revision']}",
            "memos": count["memos"],
        }

    def get_group(self, reference: str) -> dict:
        """A group that came in by the side door, which has no turnstile."""
        if reference != "G-208":
            raise ValueError("No such group.")
        return {"reference": reference, "hall_id": 14, "party": {"adults": 4, "children": 31}}

    def list_passes(self, hall_id: int) -> list:
        """Turnstile passes into a hall since noon."""
        return [p for p in self.passes if p["hall_id"] == hall_id]

    def set_count(self, hall_id: int, value: int, memo: str, if_match: str = "") -> dict:
        """Overwrite a hall's total. With if_match, refuse unless that is still its etag."""
        count = self._need(hall_id)
        if if_match not in ("", f"r{count['revision']}"):
            raise ValueError("412: the count has changed.")
        count.update(value=value, revision=count["revision"] + 1, memos=count["memos"] + [memo])
        return self.get_count(hall_id)

    def pass_turnstile(self, hall_id: int) -> None:
        """One visitor walks in."""
        count = self._need(hall_id)
        count.update(value=count["value"] + 1, revision=count["revision"] + 1)
        self.passes.append({"id": 9001 + len(self.passes), "hall_id": hall_id})
