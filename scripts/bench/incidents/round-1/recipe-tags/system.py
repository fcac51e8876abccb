class System:
    def __init__(self):
        self.tags = ["dessert", "baking"]
        self.events = []

    def _need(self, slug):
        if slug != "almond-tart":
            raise ValueError("No such recipe.")

    def get_tags(self, slug: str) -> list:
        """A recipe's tags."""
        self._need(slug)
        return self.tags

    def scan_allergens(self, slug: str) -> dict:
        """The allergen tags that a recipe's ingredients call for."""
        self._need(slug)
        return {
            "matches": [
                {"ingredient": "almonds", "tag": "contains-nuts"},
                {"ingredient": "butter", "tag": "contains-milk"},
            ]
        }

    def list_editor_events(self, slug: str) -> list:
        """What editors did to a recipe today."""
        self._need(slug)
        return self.events

    def replace_tags(self, slug: str, tags: list[str]) -> list:
        """Replace all of a recipe's tags. There is no precondition."""
        self._need(slug)
        self.tags = list(dict.fromkeys(tags))
        return self.tags

    def editor_add_tag(self, slug: str, tag: str) -> None:
        """An editor adds one tag."""
        self._need(slug)
        if tag not in self.tags:
            self.tags = self.tags + [tag]
            self.events.append({"action": "tagged", "tag": tag})
