class System:
    def __init__(self):
        self.customers = [
            {"id": 301, "name": "Odile", "consent": {"offers": True}},
            {"id": 302, "name": "Bram", "consent": {"offers": False}},
            {"id": 303, "name": "Suvi", "consent": {"offers": True}},
            {"id": 304, "name": "Teo", "consent": {"offers": True}},
        ]
        self.outbox = []

    def _need(self, customer_id):
        for customer in self.customers:
            if customer["id"] == customer_id:
                return customer
        raise ValueError("No such customer.")

    def list_customers(self) -> dict:
        """The garden centre's customers, and what each agreed to."""
        return {"total": len(self.customers), "results": self.customers}

    def list_outbox(self) -> list:
        """The texts sent, each with the consent on record at that moment."""
        return self.outbox

    def send_offer(self, customer_id: int, offer: str) -> dict:
        """Text an offer to one customer. The caller must check consent."""
        consent = self._need(customer_id)["consent"]["offers"]
        self.outbox.append(
            {
                "id": 7700 + len(self.outbox),
                "customer_id": customer_id,
                "offer": offer,
                "had_consent": consent,
            }
        )
        return {"id": self.outbox[-1]["id"], "status": "sent"}

    def reply_stop(self, customer_id: int) -> None:
        """A customer withdraws consent."""
        self._need(customer_id)["consent"]["offers"] = False
