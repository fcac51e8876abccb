class System:
    def __init__(self):
        self.leases = {"north-dome": "comet-survey", "south-dome": ""}
        self.takeovers = []

    def _need(self, instrument):
        if instrument not in self.leases:
            raise ValueError("No such instrument.")
        return self.leases[instrument]

    def get_holder(self, instrument: str) -> str:
        """The team that holds an instrument, or "nobody"."""
        return self._need(instrument) or "nobody"

    def list_takeovers(self, instrument: str) -> list:
        """The teams that took an instrument tonight."""
        return [t["team"] for t in self.takeovers if t["instrument"] == instrument]

    def release_lease(self, instrument: str, only_if_holder: str = "") -> int:
        """Remove an instrument's lease, whoever has it, or only that of only_if_holder. Returns how many were removed."""
        holder = self._need(instrument)
        if not holder or only_if_holder not in ("", holder):
            return 0
        self.leases[instrument] = ""
        return 1

    def take_expired_lease(self, instrument: str, team: str) -> None:
        """Another team takes an instrument that is free, or whose evening lease has run out."""
        if self._need(instrument) not in ("", "comet-survey") or team in (
            "",
            "nobody",
            "comet-survey",
        ):
            raise ValueError("The lease is still good, or that team has had its turn.")
        self.leases[instrument] = team
        self.takeovers.append({"instrument": instrument, "team": team})
