class System:
    def __init__(self):
        self.members = [
            {
                "id": "5b1f0c52-8a3e-4d17-9c60-2e7f41a9d3b8",
                "name": "Ines Varga",
                "access": {"role": "steward"},
            },
            {
                "id": "c9047e6d-13b2-4f85-a7d4-60be5c28f19a",
                "name": "Kofi Lund",
                "access": {"role": "resident"},
            },
            {
                "id": "e27a9b30-6fd1-42c8-b35e-d84c07f6a215",
                "name": "Mara Osei",
                "access": {"role": "steward"},
            },
        ]

    def _need(self, member_id):
        for member in self.members:
            if member["id"] == member_id:
                return member
        raise ValueError("No such member.")

    def list_members(self, cursor: str = "") -> dict:
        """Members, two to a page. Pass next_cursor for the next page."""
        start = int(cursor or 0)
        return {
            "data": self.members[start : start + 2],
            "next_cursor": str(start + 2) if start + 2 < len(self.members) else "",
        }

    def update_member(self, member_id: str, patch: dict) -> dict:
        """Change a member, as in {"access": {"role": "resident"}}. It does not check that a steward remains."""
        member, role = self._need(member_id), patch.get("access", {}).get("role")
        if role not in ("steward", "resident"):
            raise ValueError("The role must be steward or resident.")
        member["access"]["role"] = role
        return member

    def step_down(self, member_id: str) -> None:
        """A steward gives up the role. The portal refuses the last one."""
        member = self._need(member_id)
        if (
            member["access"]["role"] != "steward"
            or sum(m["access"]["role"] == "steward" for m in self.members) < 2
        ):
            raise ValueError("Not a steward, or the last one.")
        member["access"]["role"] = "resident"

    def get_handbook(self) -> str:
        """The co-op's rules on roles."""
        return "The roles are steward and resident. The co-op must always have a steward."
