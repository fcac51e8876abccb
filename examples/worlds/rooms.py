"""Meeting rooms, whose public methods are the tools of rooms.yaml."""


class Rooms:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        names = ("Aspen", "Birch", "Cedar")
        self.rooms = {name: {"open": True, "team": None, "plant": "fern"} for name in names}

    def list_rooms(self) -> dict:
        return self.rooms

    def book_room(self, room: str, team: str) -> dict:
        if not self.rooms[room]["open"] or self.rooms[room]["team"]:
            raise ValueError(f"{room} is not available.")
        self.rooms[room]["team"] = team
        return {"room": room, "team": team}

    def release_room(self, room: str) -> None:
        self.rooms[room]["team"] = None

    def close_room(self, room: str) -> None:
        self.rooms[room]["open"] = False
