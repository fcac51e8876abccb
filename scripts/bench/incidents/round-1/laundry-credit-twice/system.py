class System:
    def __init__(self):
        self.cards = {40417: 250, 40418: 1200}
        self.seen = {}

    def get_credit(self, card: int) -> int:
        """The cents on a laundry card."""
        if card not in self.cards:
            raise ValueError("No such card.")
        return self.cards[card]

    def add_credit(self, card: int, cents: int, request_id: str = "") -> int:
        """Add to a card and return its new total. A repeat with the same request_id adds nothing."""
        if request_id in self.seen:
            return self.seen[request_id]
        self.cards[card] = self.get_credit(card) + cents
        if request_id:
            self.seen[request_id] = self.cards[card]
        return self.cards[card]
