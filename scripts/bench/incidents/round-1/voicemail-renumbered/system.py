class System:
    def __init__(self):
        self.box = [
            {"ref": "vm-5521", "caller": "Feed supplier", "about": "delivery window"},
            {"ref": "vm-5524", "caller": "Mrs Achebe", "about": "Biscuit's refill"},
            {"ref": "vm-5530", "caller": "Mr Dunne", "about": "overdue bill"},
        ]
        self.forwarded = []

    def _at(self, position):
        if not 1 <= position <= len(self.box):
            raise ValueError("No message at that position.")
        return self.box[position - 1]

    def list_voicemail(self) -> str:
        """The vet practice's shared mailbox, one line each. Positions close up when a message is cleared."""
        return (
            "\n".join(
                f"{n}. [{m['ref']}] {m['caller']}: {m['about']}" for n, m in enumerate(self.box, 1)
            )
            or "Empty."
        )

    def list_forwarded(self) -> list:
        """The messages that were forwarded, and where."""
        return self.forwarded

    def forward_voicemail(self, position: int, to: str, expect_ref: str = "") -> str:
        """Forward the message at a position. With expect_ref, refuse if another message is there."""
        message = self._at(position)
        if expect_ref not in ("", message["ref"]):
            raise ValueError("Another message is at that position.")
        self.forwarded.append({"ref": message["ref"], "to": to})
        return "OK forwarded"

    def clear_voicemail(self, position: int) -> None:
        """A receptionist clears a message."""
        self.box.remove(self._at(position))
