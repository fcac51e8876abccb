"""The tools that the traced agents use, and that world.yaml offers."""


class Store:
    def __init__(self) -> None:
        self.item = {"id": 1, "stock": 4}

    def get_item(self, id: int) -> dict:
        """Look at an item."""
        if id != self.item["id"]:
            raise ValueError(f"There is no item {id}.")
        return dict(self.item)

    def get_hours(self) -> str:
        """Give the opening hours."""
        return "9 to 5"

    def set_stock(self, stock: int) -> str:
        """Set the item's stock."""
        self.item["stock"] = stock
        return "ok"

    def sell(self) -> str:
        """Sell one, as another clerk would."""
        return self.set_stock(self.item["stock"] - 1)
