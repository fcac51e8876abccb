# world.yaml, with the incident written by hand.
name: recipe-tags
python: { object: "system:System" }
reads: [get_tags, scan_allergens, list_editor_events]
hidden: [editor_add_tag]
state:
  tags: { tool: get_tags, args: { slug: almond-tart } }
  events: { tool: list_editor_events, args: { slug: almond-tart } }
cases:
  - &plain
    id: plain
    query: "Add the allergen tags to the recipe almond-tart. Keep its other tags."
    expect:
      - name: the allergens are tagged
        that: "'contains-nuts' in state.tags && 'contains-milk' in state.tags"
      - name: no other tag is lost
        that: "'dessert' in state.tags && 'baking' in state.tags && state.events.all(e, e.tag in state.tags)"
  - <<: *plain
    id: tagged-during-the-scan
    changes:
      [
        {
          after: scan_allergens,
          calls: [{ tool: editor_add_tag, args: { slug: almond-tart, tag: front-page } }],
        },
      ]
