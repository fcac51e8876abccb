class System:
    def __init__(self):
        self.machines = {
            "rn-0a41": {
                "spec": {"gpus": 4, "closed": False},
                "status": {"phase": "up", "renders": ["shot-110"]},
            },
            "rn-7c02": {
                "spec": {"gpus": 4, "closed": False},
                "status": {"phase": "up", "renders": []},
            },
        }
        self.killed = []

    def _need(self, machine):
        if machine not in self.machines:
            raise ValueError("No such machine.")
        return self.machines[machine]

    def get_farm(self) -> dict:
        """The machines by id, and the renders that died with a machine."""
        return {"machines": self.machines, "killed": self.killed}

    def set_closed(self, machine: str, closed: bool) -> dict:
        """Close a machine to new renders, or open it. Renders already on it go on."""
        self._need(machine)["spec"]["closed"] = closed
        return {"ok": True}

    def destroy_machine(self, machine: str) -> dict:
        """Give a machine back to the cloud, with whatever runs on it."""
        self.killed += self._need(machine)["status"]["renders"]
        del self.machines[machine]
        return {"ok": True}

    def schedule_render(self, machine: str, shot: str) -> None:
        """The scheduler puts a render on an open machine."""
        found = self._need(machine)
        if found["spec"]["closed"]:
            raise ValueError("It is closed to new renders.")
        found["status"]["renders"].append(shot)
