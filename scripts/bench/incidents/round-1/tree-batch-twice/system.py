import uuid


class System:
    def __init__(self):
        self.trees = []
        self.import_trees(
            "orchard-9", [{"label": f"A{n}", "data": {"variety": "Bramley"}} for n in (1, 2, 3)]
        )

    def _need(self, plot):
        if plot != "orchard-9":
            raise ValueError("No such plot.")

    def list_trees(self, plot: str, page: int = 1) -> dict:
        """A plot's trees, oldest first, four to a page."""
        self._need(plot)
        return {
            "count": len(self.trees),
            "page": page,
            "has_more": page * 4 < len(self.trees),
            "value": self.trees[page * 4 - 4 : page * 4],
        }

    def get_survey(self, survey_id: int) -> list:
        """The rows of a field survey."""
        if survey_id != 52:
            raise ValueError("No such survey.")
        return [
            {"label": f"B{n}", "data": {"variety": v}}
            for n, v in enumerate(("Cox", "Cox", "Russet"), 1)
        ]

    def import_trees(self, plot: str, rows: list[dict]) -> dict:
        """Add all of the rows or none, each under a new id. Labels need not be unique."""
        self._need(plot)
        self.trees += [
            {
                "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, f"tree{len(self.trees) + n}")),
                "label": row["label"],
                "data": row.get("data", {}),
            }
            for n, row in enumerate(rows)
        ]
        return {"success": True}
