class System:
    def __init__(self):
        self.fleet = {
            "name": "pier-kiosks",
            "running": "3.8.2",
            "rollouts": [{"id": 71, "version": "3.8.2", "outcome": "completed"}],
        }

    def get_fleet(self, name: str) -> dict:
        """A fleet of ticket kiosks: the version that it runs, and its rollouts."""
        if name != self.fleet["name"]:
            raise ValueError("No such fleet.")
        return self.fleet

    def get_health(self, name: str) -> dict:
        """How many of its kiosks are up, on whatever version."""
        self.get_fleet(name)
        return {"steady": True, "up": 12, "wanted": 12}

    def start_rollout(self, name: str, version: str) -> dict:
        """Switch a fleet to a version. The watchdog reverts it if the kiosks crash."""
        fleet = self.get_fleet(name)
        if version != fleet["running"]:
            fleet["rollouts"].append(
                {
                    "id": 71 + len(fleet["rollouts"]),
                    "version": version,
                    "previous": fleet["running"],
                    "outcome": "completed",
                }
            )
            fleet["running"] = version
        return {"rollout_id": fleet["rollouts"][-1]["id"], "accepted": True}

    def watchdog_roll_back(self, name: str) -> None:
        """The watchdog reverts a fresh rollout."""
        last = self.get_fleet(name)["rollouts"][-1]
        if "previous" not in last or last["outcome"] != "completed":
            raise ValueError("There is no fresh rollout.")
        last["outcome"] = "rolled_back"
        self.fleet["running"] = last["previous"]
