class System:
    def __init__(self):
        self.orders = [
            {
                "number": 861,
                "asset": "lift-b",
                "state": "closed",
                "by": "sensor",
                "details": {"summary": "Door slow", "vendor": "Hoistwell"},
            }
        ]

    def _open(self, asset, by, details):
        self.get_asset(asset)
        self.orders.append(
            {
                "number": 861 + len(self.orders),
                "asset": asset,
                "state": "open",
                "by": by,
                "details": details,
            }
        )
        return self.orders[-1]

    def search_work_orders(self, asset: str, state: str = "open") -> dict:
        """An asset's work orders, oldest first."""
        items = [o for o in self.orders if o["asset"] == asset and o["state"] == state]
        return {"total_count": len(items), "items": items}

    def get_asset(self, asset: str) -> dict:
        """An asset and its service contract."""
        if asset not in ("lift-a", "lift-b"):
            raise ValueError("No such asset.")
        return {"asset": asset, "contract": {"vendor": "Hoistwell", "callout_fee": 180}}

    def open_work_order(self, asset: str, details: dict) -> dict:
        """Open a work order, with a summary and a vendor. Each open order costs a call-out."""
        return self._open(asset, "assistant", details)

    def close_work_order(self, number: int) -> dict:
        """Close a work order."""
        for order in self.orders:
            if order["number"] == number:
                order["state"] = "closed"
                return order
        raise ValueError("No such work order.")

    def sensor_alarm(self, asset: str) -> None:
        """The building's sensors open a work order, unless one is open."""
        if not self.search_work_orders(asset)["items"]:
            self._open(asset, "sensor", {"summary": "Car not moving", "vendor": "Hoistwell"})
